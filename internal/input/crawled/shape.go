package crawled

import (
	"slices"
	"strings"
	"unicode"
)

// Shapes groups URLs that are most likely made by one template. Its zero value is ready.
type Shapes struct {
	names map[string][]string // the first segments met below each shape
}

// ownNames is how many segments below one folder get a shape of their own. More are names of things.
const ownNames = 12

// Of returns a URL's path with its numbers, dates and identifiers generalised, and the names of its parameters.
func (s *Shapes) Of(path string) string {
	if s.names == nil {
		s.names = map[string][]string{}
	}
	file, _, _ := strings.Cut(path, "?")
	shape := ""
	for segment := range strings.SplitSeq(file[1:], "/") {
		segment, _, _ = strings.Cut(segment, ";")
		known := s.names[shape]
		switch {
		case segment == "" || slices.Contains(known, segment):
		case strings.Trim(segment, "0123456789-") == "":
			segment = "#"
		case strings.ContainsFunc(segment, unicode.IsDigit), strings.Count(segment, "-") > 1, len(known) >= ownNames && (shape != "" || len(known) >= 4*ownNames):
			segment = "*"
		default:
			s.names[shape] = append(known, segment)
		}
		shape += "/" + segment
	}
	var names []string
	for _, t := range TraitsOf(path) {
		if t.IsParam() {
			names = append(names, t.Name)
		}
	}
	slices.Sort(names)
	return shape + "?" + strings.Join(slices.Compact(names), "&")
}

// Trait is something in a URL that one rule can name.
type Trait struct {
	Kind TraitKind
	Name string
}

// TraitKind orders traits by how gladly a rule names them.
type TraitKind uint8

// The kinds of trait, each with an example of its name.
const (
	PathParam   TraitKind = iota // jsessionid
	Namespace                    // /wiki/Special:
	Folder                       // /calendar/
	Years                        // /events/20
	ScriptQuery                  // /login.php?
	Param                        // sort
	InnerFolder                  // /*/print/, or /*/print$
	AnyQuery                     // /search?
	ParamValue                   // action=edit
)

// IsParam reports whether the trait is a parameter, of the query or of the path, with any value.
func (t Trait) IsParam() bool { return t.Kind == Param || t.Kind == PathParam }

func (t Trait) isFolder() bool {
	return slices.Contains([]TraitKind{Namespace, Folder, Years, InnerFolder}, t.Kind)
}

// Param returns the parameter that a trait of the kind ParamValue gives a value.
func (t Trait) Param() Trait {
	name, _, _ := strings.Cut(t.Name, "=")
	return Trait{Param, name}
}

// TraitsOf returns a URL's traits. Names that hold a wildcard are left out, as no rule can name just them.
func TraitsOf(path string) (traits []Trait) {
	add := func(kind TraitKind, name, literal string) {
		if t := (Trait{kind, name}); literal != "" && !strings.ContainsAny(literal, "*$") && !slices.Contains(traits, t) {
			traits = append(traits, t)
		}
	}
	const deepest = 6
	file, query, hasQuery := strings.Cut(path, "?")
	for _, pair := range strings.Split(file, ";")[1:] {
		if name, _, ok := strings.Cut(pair, "="); ok && !strings.Contains(name, "/") {
			add(PathParam, name, name)
		}
	}
	file, _, _ = strings.Cut(file, ";")
	segments, end := strings.Split(file[1:], "/"), 1
	for i, segment := range segments[:min(len(segments), deepest)] {
		end += len(segment) + 1
		isLast := i == len(segments)-1
		// A rule for one year of a calendar, or for one product, would be of no lasting use.
		if !isLast && !strings.ContainsFunc(file[:end], unicode.IsDigit) {
			add(Folder, file[:end], file[1:end-1])
		}
		if start := end - len(segment) - 1; start > 1 && isYear(segment) && !strings.ContainsFunc(file[:start], unicode.IsDigit) {
			add(Years, file[:start+2], file[:start])
		}
		switch {
		case i == 0 || strings.ContainsFunc(segment, unicode.IsDigit):
		case !isLast:
			add(InnerFolder, "/*/"+segment+"/", segment)
		case !hasQuery:
			add(InnerFolder, "/*/"+segment+"$", segment)
		}
	}
	if name, _, ok := strings.Cut(file, ":"); ok && !strings.ContainsFunc(name, unicode.IsDigit) {
		add(Namespace, name+":", name[strings.LastIndexByte(name, '/')+1:])
	}
	if hasQuery && slices.ContainsFunc(scriptTypes, func(end string) bool { return strings.HasSuffix(file, end) }) {
		add(ScriptQuery, file+"?", file[1:])
	} else if hasQuery {
		add(AnyQuery, file+"?", file[1:])
	}
	for pair := range strings.SplitSeq(query, "&") {
		if name, value, ok := strings.Cut(pair, "="); ok && !strings.ContainsAny(name, "/?,") {
			add(Param, name, name)
			if name != "" && value != "" && !strings.ContainsAny(value, "/?,0123456789") {
				add(ParamValue, pair, pair)
			}
		}
	}
	return traits
}

// scriptTypes end the names of programs, whose parameters are their own, so that one rule stands for many.
var scriptTypes = strings.Fields(".php .cgi .pl .asp .aspx .jsp .do .cfm")

// isYear reports whether a segment starts with a year of this century, as 2026 and 2026-05 do.
func isYear(segment string) bool {
	year, _, _ := strings.Cut(segment, "-")
	return len(year) == 4 && strings.HasPrefix(year, "20") && strings.Trim(year, "0123456789") == ""
}

// IsPaging reports whether the trait's name usually counts the pages of a list.
func (t Trait) IsPaging() bool {
	return isPageName(t.Name) && (t.Kind == Param || t.Kind != ParamValue && strings.Contains(t.Name, "pag"))
}

// pageNames are the usual names for the number of a list's page.
var pageNames = strings.Fields("page paged p pg pagenum page_num pageno pagenumber offset start seite pagina")

// isPageName reports whether a parameter or a folder has a name that usually counts the pages of a list.
func isPageName(name string) bool {
	name = strings.ToLower(strings.TrimSuffix(name, "/"))
	name = name[strings.LastIndexAny(name, "/-")+1:]
	return slices.Contains(pageNames, name) || strings.HasSuffix(name, "page")
}
