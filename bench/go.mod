module github.com/robotsmith/robotsmith/bench

go 1.26.0

replace github.com/robotsmith/robotsmith => ../

require (
	github.com/robotsmith/robotsmith v0.0.0-00010101000000-000000000000
	github.com/temoto/robotstxt v1.1.2
)

require pgregory.net/rapid v1.3.0 // indirect
