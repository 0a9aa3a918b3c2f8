package policy

import (
	"maps"
	"slices"

	"github.com/robotsmith/robotsmith/internal/engine/prose"
)

// decoder stores a node's value somewhere, or says what is wrong with it.
type decoder func(*node) error

// keys says how to decode each key of a mapping.
type keys map[string]decoder

// decode decodes a mapping, and refuses a key that it does not know.
func (k keys) decode(n *node) error {
	known := slices.Sorted(maps.Keys(k))
	if n.shape != mapping && n.shape != null {
		return errorAt(n.line, "expected keys such as %s, not a single value or a list", prose.List(known, 3))
	}
	for _, f := range n.fields {
		if k[f.key] == nil {
			return errorAt(f.line, "unknown key %q: %s", prose.Short(f.key), prose.Choices(f.key, known))
		}
		if err := k[f.key](f.value); err != nil {
			return err
		}
	}
	return nil
}

// each decodes a list. A single value counts as a list of one.
func each(item decoder) decoder {
	return func(n *node) error {
		if n.shape == scalar || n.shape == mapping {
			return item(n)
		}
		for _, child := range n.items {
			if err := item(child); err != nil {
				return err
			}
		}
		return nil
	}
}

// text decodes a single value, and gives any error that use returns its line.
func text(use func(string) error) decoder {
	return func(n *node) error {
		switch n.shape {
		case null:
			return errorAt(n.line, "a value is missing; one that starts with # needs quotes")
		case list, mapping:
			return errorAt(n.line, "expected a single value; one that holds brackets, or a colon and a space, needs quotes")
		}
		if err := use(n.text); err != nil {
			return errorAt(n.line, "%w", err)
		}
		return nil
	}
}

// setTo decodes a value that check accepts.
func setTo(target *string, check func(string) (string, error)) decoder {
	return text(func(value string) (err error) {
		*target, err = check(value)
		return err
	})
}

// addTo decodes a value that check accepts onto a list.
func addTo(target *[]string, check func(string) (string, error)) decoder {
	return text(func(value string) error {
		value, err := check(value)
		*target = append(*target, value)
		return err
	})
}

func boolean(set func(bool)) decoder {
	return func(n *node) error {
		if !slices.Contains([]string{"true", "True", "TRUE", "false", "False", "FALSE"}, n.text) {
			return errorAt(n.line, "expected true or false")
		}
		set(n.text[0]|0x20 == 't')
		return nil
	}
}
