package crawl

import "strings"

// platforms are the presets, the most particular first, with what their pages' generator tag or needs hold.
var platforms = []struct{ preset, generator, need string }{
	{"woocommerce", "woocommerce", "/plugins/woocommerce/"},
	{"wordpress", "wordpress", "/wp-includes/"},
	{"shopify", "shopify", "/cdn/shop/"},
	{"magento", "magento", "/Magento_"},
	{"drupal", "drupal", "/core/misc/drupal"},
	{"joomla", "joomla", "/media/system/js/"},
	{"mediawiki", "mediawiki", "/load.php?"},
	{"hugo", "hugo", ""},
	{"nextjs", "next.js", "/_next/static/"},
}

// platformOf returns the preset for what the first pages say that they run on, or "".
func platformOf(pages []*page) string {
	for _, known := range platforms {
		for _, p := range pages[:min(len(pages), 5)] {
			if strings.Contains(strings.ToLower(p.generator), known.generator) || known.need != "" && strings.Contains(strings.Join(p.Needs, " "), known.need) {
				return known.preset
			}
		}
	}
	return ""
}
