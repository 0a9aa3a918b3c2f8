module github.com/robotsmith/robotsmith/bench

go 1.26.0

replace github.com/robotsmith/robotsmith => ../

require (
	github.com/robotsmith/robotsmith v0.0.0-00010101000000-000000000000
	github.com/temoto/robotstxt v1.1.2
)

require (
	golang.org/x/net v0.65.0 // indirect
	golang.org/x/sync v0.25.0 // indirect
	golang.org/x/text v0.45.0 // indirect
	golang.org/x/time v0.16.0 // indirect
	pgregory.net/rapid v1.3.0 // indirect
)
