package robotsmith_test

import (
	"fmt"
	"strings"

	"github.com/robotsmith/robotsmith"
)

const shop = `User-agent: *
Disallow: /account/
Allow: /account/help/
Crawl-delay: 1.5

Host: example.com
Sitemap: https://example.com/sitemap.xml
`

func Example() {
	matcher := robotsmith.Parse([]byte(shop)).For("Googlebot")
	fmt.Println(matcher.Allowed("https://example.com/account/orders"))
	fmt.Println(matcher.Allowed("/account/help/returns"))
	// Output:
	// false
	// true
}

func ExampleMatcher_Verdict() {
	verdict := robotsmith.Parse([]byte(shop)).For("ExampleBot").Verdict("/account/help/returns")
	fmt.Printf("%+v\n", verdict)
	// Output: {Allowed:true Line:3 Group:*}
}

func ExampleMatcher_CrawlDelay() {
	fmt.Println(robotsmith.Parse([]byte(shop)).For("bingbot").CrawlDelay())
	// Output: 1.5s true
}

func ExampleRobots_ForDialect() {
	robots := robotsmith.Parse([]byte("User-agent: *\nDisalow: /drafts/\n"))
	fmt.Println(robots.ForDialect("ExampleBot", robotsmith.RFC9309).Allowed("/drafts/one"))
	fmt.Println(robots.ForDialect("ExampleBot", robotsmith.Google).Allowed("/drafts/one"))
	// Output:
	// true
	// false
}

func ExampleRobots_Sitemaps() {
	fmt.Println(robotsmith.Parse([]byte(shop)).Sitemaps())
	// Output: [https://example.com/sitemap.xml]
}

func ExampleRobots_Records() {
	for _, record := range robotsmith.Parse([]byte(shop)).Records() {
		fmt.Println(record.Line, record.Key, record.Value)
	}
	// Output:
	// 4 Crawl-delay 1.5
	// 6 Host example.com
	// 7 Sitemap https://example.com/sitemap.xml
}

func ExampleRead() {
	robots, truncated, err := robotsmith.Read(strings.NewReader(shop), 500<<10)
	if err != nil {
		panic(err)
	}
	fmt.Println(truncated, robots.For("ExampleBot").Allowed("/account/"))
	// Output: false false
}
