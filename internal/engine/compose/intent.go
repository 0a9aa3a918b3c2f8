package compose

import (
	"fmt"
	"strings"

	"github.com/robotsmith/robotsmith/internal/engine/prose"
	"github.com/robotsmith/robotsmith/internal/engine/weburl"
)

// The things that people mean to block or allow.
const (
	Path     = "path"     // a pattern, as it is
	Folder   = "folder"   // a folder and all that is in it
	Page     = "page"     // one exact page
	FileType = "filetype" // files with an extension, with or without a query
	Param    = "param"    // a query parameter in any position or, with a ; before its name, a parameter in the path
)

// Intents lists the kinds of intention beyond a plain path.
var Intents = []string{Folder, Page, FileType, Param}

// Intent returns the rules that block, or allow, what the value names.
func Intent(allow bool, kind, value string) ([]Rule, error) {
	patterns, err := patternsFor(kind, value)
	rules := make([]Rule, len(patterns))
	for i, pattern := range patterns {
		rules[i] = Rule{allow, pattern}
	}
	return rules, err
}

// Places returns the rules for the folders, or the pages, that were typed or pasted into one field.
func Places(allow bool, kind, typed string) ([]Rule, error) {
	values, err := each(kind, typed, NoBareHost)
	if err != nil {
		return nil, err
	}
	if len(values) == 0 {
		values = []string{""} // which Intent refuses
	}
	var all []Rule
	for _, value := range values {
		rules, err := Intent(allow, kind, value)
		if err != nil {
			return nil, err
		}
		all = append(all, rules...)
	}
	return Unique(all), nil
}

func patternsFor(kind, value string) ([]string, error) {
	value, err := oneLine(value)
	if err != nil {
		return nil, err
	}
	if value == "" && kind != Path {
		return nil, fmt.Errorf("the %s is empty", kind)
	}
	switch kind {
	case FileType:
		extension := strings.TrimLeft(value, "*.")
		if extension == "" || strings.ContainsAny(extension, "/*$?,; ") {
			return nil, fmt.Errorf("%q is not one file type, such as pdf", prose.Short(value))
		}
		return []string{"/*." + Escape(extension) + "$", "/*." + Escape(extension) + "?"}, nil
	case Param:
		name := strings.TrimLeft(value, "?&")
		if bare := strings.TrimPrefix(name, ";"); bare == "" || bare[0] == '=' || strings.ContainsAny(name, "/?&,") {
			return nil, fmt.Errorf("%q is not the name of one query parameter, such as sort", prose.Short(value))
		}
		if !strings.Contains(name, "=") && !strings.HasSuffix(name, "*") {
			name += "="
		}
		if name[0] == ';' {
			return []string{"/*" + Escape(name)}, nil
		}
		return []string{"/*?" + Escape(name), "/*&" + Escape(name)}, nil
	case Page, Folder:
		if _, _, isAddress := weburl.Split(value); !isAddress && !strings.Contains(strings.TrimSuffix(value, "/"), "/") {
			value = "/" + strings.TrimPrefix(value, "/") // a lone name cannot be a host
		}
	case Path:
	default:
		return nil, fmt.Errorf("unknown kind %q: %s", kind, prose.Choices(kind, Intents))
	}
	pattern, err := Pattern(value)
	switch {
	case err != nil:
		return nil, err
	case kind == Page:
		pattern = strings.ReplaceAll(strings.TrimSuffix(pattern, "$"), "*", "%2A") + "$"
	case kind == Folder && strings.ContainsAny(pattern, "?$"):
		return nil, fmt.Errorf("%q is not a folder, such as /drafts/", prose.Short(value))
	case kind == Folder:
		pattern = strings.TrimRight(pattern, "/*") + "/"
	}
	return []string{pattern}, nil
}
