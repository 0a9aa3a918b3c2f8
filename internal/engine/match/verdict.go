package match

import "github.com/robotsmith/robotsmith/internal/engine/syntax"

// Verdict is the answer for one URL.
type Verdict struct {
	Allowed bool
	Line    int // the deciding line, or 0 if no line decides
}

// String returns "allowed" or "disallowed".
func (v Verdict) String() string {
	if v.Allowed {
		return "allowed"
	}
	return "disallowed"
}

// Rule returns the deciding line without its comment, or "". f must be the matcher's file.
func (v Verdict) Rule(f *syntax.File) string {
	if v.Line == 0 {
		return ""
	}
	return f.Line(v.Line).Record()
}
