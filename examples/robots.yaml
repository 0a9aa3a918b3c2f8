# yaml-language-server: $schema=../schema/policy.v1.json
version: 1
presets: [block-ai-training]
groups:
  - agents: ["*"]
    disallow: [/cart/, /account/, {param: sort}]
    allow: [/account/help/]
sitemaps: [https://example.com/sitemap.xml]
environments:
  staging: {presets: [block-all]}
expect:
  - {agent: Googlebot, allow: /products/, except: ["/*?sort=", "/*&sort="]}
  - {agent: GPTBot, disallow: /}
