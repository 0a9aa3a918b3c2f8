package policy

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/goccy/go-yaml"
	"github.com/goccy/go-yaml/ast"
	"github.com/goccy/go-yaml/lexer"
	"github.com/goccy/go-yaml/parser"
	"github.com/goccy/go-yaml/token"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/robotsmith/robotsmith/internal/engine/prose"
)

// MaxSize is the largest policy, in bytes, with its aliases expanded.
const MaxSize = 16 << 20

// errTooLarge is the refusal of a policy past MaxSize.
var errTooLarge = errors.New("larger than the 16 MiB limit for a policy, with its aliases expanded")

// node is a YAML value, reduced to what a policy needs. An alias shares its anchor's node.
type node struct {
	line   int
	shape  shape
	text   string
	items  []*node
	fields []field
	size   int // in bytes, with aliases expanded
}

type shape uint8

const (
	null shape = iota
	scalar
	list
	mapping
)

type field struct {
	key   string
	line  int
	value *node
}

// errorAt gives an error its line.
func errorAt(line int, format string, args ...any) error {
	return fmt.Errorf("line %d: %w", line, fmt.Errorf(format, args...))
}

const (
	starHint    = `YAML takes an unquoted * for an alias, so put the value in quotes: "*"`
	purposeHint = `YAML reserves @, so put a purpose in quotes: "@ai-training"`
)

// plainText returns a file as UTF-8 with line feeds. It refuses bytes that are not text, as a guess at
// their encoding could close another path than the one meant.
func plainText(data []byte) (string, error) {
	decoded, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	text := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(decoded))
	isValid := utf8.Valid(data)
	if i := strings.IndexFunc(text, func(r rune) bool { return r == 0 || r == utf8.RuneError && !isValid }); i >= 0 {
		return "", errorAt(1+strings.Count(text[:i], "\n"), "this line is not valid text: save the policy as UTF-8")
	}
	return text, err
}

// readYAML parses one document.
func readYAML(data []byte) (*node, error) {
	if len(data) > MaxSize {
		return nil, errTooLarge
	}
	source, err := plainText(data)
	if err != nil {
		return nil, err
	}
	tokens := lexer.Tokenize(source)
	if err := cmp.Or(checkSpaces(source), checkTokens(tokens), checkRunOns(source, tokens)); err != nil {
		return nil, err
	}
	file, err := parser.Parse(tokens, 0)
	if syntaxError, ok := errors.AsType[yaml.Error](err); ok {
		at := syntaxError.GetToken()
		if strings.HasPrefix(at.Value, "@") {
			return nil, errorAt(at.Position.Line, purposeHint)
		}
		return nil, errorAt(at.Position.Line, "not valid YAML: %s", syntaxError.GetMessage())
	} else if err != nil {
		return nil, err
	}
	root := &node{line: 1}
	for _, doc := range file.Docs {
		if _, isDirective := doc.Body.(*ast.DirectiveNode); doc.Body == nil || isDirective {
			continue
		}
		if root.shape != null {
			return nil, errorAt(doc.Body.GetToken().Position.Line, "a second YAML document starts here: a policy is one document")
		}
		if root, err = (anchors{}).reduce(doc.Body); err != nil {
			return nil, err
		}
	}
	return root, nil
}

// checkSpaces finds the no-break spaces that copying from a web page leaves where YAML needs a space.
func checkSpaces(source string) error {
	number := 0
	for line := range strings.Lines(source) {
		number++
		line, _, _ = strings.Cut(line, "#")
		if before, _, found := strings.Cut(line, "\u00a0"); found && (strings.Trim(before, " -") == "" || strings.HasSuffix(before, ":")) {
			return errorAt(number, "YAML does not take a no-break space (U+00A0) for a space: type the spaces on this line again")
		}
	}
	return nil
}

// checkTokens finds aliases without an anchor, which are patterns that lack quotes,
// and shapes that no policy has and that the parser is slow on.
func checkTokens(tokens token.Tokens) error {
	const deepest, mostKeys = 32, 1000
	declared, depth := map[string]bool{}, 0
	var keys []int // how many keys each open block mapping has so far, by column
	for _, t := range tokens {
		name := ""
		if t.Next != nil {
			name = t.Next.Value
		}
		switch t.Type {
		case token.AnchorType:
			declared[name] = true
		case token.AliasType:
			if !declared[name] {
				return errorAt(t.Position.Line, starHint)
			}
		case token.SequenceStartType, token.MappingStartType:
			depth++
		case token.SequenceEndType, token.MappingEndType:
			depth--
		case token.SequenceEntryType:
			keys = keys[:min(len(keys), t.Position.Column+1)]
		}
		if t.Next != nil && t.Next.Type == token.MappingValueType && depth == 0 && t.Position.Column < 8*deepest {
			keys = append(keys, make([]int, max(0, t.Position.Column+1-len(keys)))...)[:t.Position.Column+1]
			if keys[t.Position.Column]++; keys[t.Position.Column] > mostKeys {
				return errorAt(t.Position.Line, "more than %d keys in one mapping: this is not a policy", mostKeys)
			}
		}
		if depth > deepest || t.Type == token.SequenceEntryType && t.Position.Column > 8*deepest {
			return errorAt(t.Position.Line, "nested more than %d deep: this is not a policy", deepest)
		}
	}
	return nil
}

// checkRunOns refuses an unquoted value that goes on over a line end. YAML would join
// the lines with a space, so an item that is indented too far would become part of the last.
func checkRunOns(source string, tokens token.Tokens) error {
	inBlock := false // after | or >, where lines are meant to go on
	for _, t := range tokens {
		first, rest, runsOn := strings.Cut(strings.TrimSpace(t.Origin), "\n")
		if runsOn && t.Type == token.StringType && !inBlock {
			gap := rest[:len(rest)-len(strings.TrimLeft(rest, " \t\n"))]
			next, _, _ := strings.Cut(rest[len(gap):], "\n")
			return errorAt(firstLine(source, t, first)+1+strings.Count(gap, "\n"), "YAML would join %q to the value above it, %q: line list items up, and put commas between those in brackets",
				prose.Short(strings.TrimSpace(next)), prose.Short(strings.TrimSpace(first)))
		}
		if t.Type != token.CommentType {
			inBlock = t.Type == token.LiteralType || t.Type == token.FoldedType
		}
	}
	return nil
}

// firstLine returns the line on which a value of several lines starts with the text first.
// The lexer gives a later one for a value that ends the file.
func firstLine(source string, t *token.Token, first string) int {
	number := 0
	for line := range strings.Lines(source) {
		number++
		if t.Prev != nil && number >= t.Prev.Position.Line && strings.HasSuffix(strings.TrimSpace(line), strings.TrimSpace(first)) {
			return number
		}
	}
	return t.Position.Line
}

type anchors map[string]*node

func (a anchors) reduce(source ast.Node) (*node, error) {
	n := &node{line: source.GetToken().Position.Line, size: 1}
	var err error
	switch source := source.(type) {
	case *ast.AnchorNode:
		n, err = a.reduce(source.Value)
		a[source.Name.GetToken().Value] = n
	case *ast.AliasNode:
		if anchored := a[source.Value.GetToken().Value]; anchored != nil {
			return anchored, nil
		}
		return nil, errorAt(n.line, "an alias refers to itself")
	case *ast.TagNode:
		return a.reduce(source.Value)
	case *ast.SequenceNode:
		err = a.reduceList(n, source.Values)
	case *ast.MappingNode:
		err = a.reduceMapping(n, source.Values)
	case *ast.MappingValueNode:
		err = a.reduceMapping(n, []*ast.MappingValueNode{source})
	case *ast.NullNode:
	case *ast.LiteralNode:
		n.shape, n.text = scalar, strings.TrimSuffix(source.Value.Value, "\n")
	default:
		n.shape, n.text = scalar, source.GetToken().Value // as written, so that 008 stays a name
	}
	if err != nil {
		return nil, err
	}
	if n.size += len(n.text); n.size > MaxSize {
		return nil, errorAt(n.line, "%w", errTooLarge)
	}
	return n, nil
}

func (a anchors) reduceList(n *node, values []ast.Node) error {
	n.shape = list
	for _, value := range values {
		item, err := a.reduce(value)
		if err != nil {
			return err
		}
		n.items, n.size = append(n.items, item), n.size+item.size
	}
	return nil
}

// reduceMapping keeps one field for each key. The mapping's own override the merged ones (<<).
func (a anchors) reduceMapping(n *node, pairs []*ast.MappingValueNode) error {
	n.shape = mapping
	var merged []field
	for _, pair := range pairs {
		value, err := a.reduce(pair.Value)
		if err != nil {
			return err
		}
		key := pair.Key.GetToken()
		if n.size += len(key.Value) + value.size; n.size > MaxSize {
			return errorAt(key.Position.Line, "%w", errTooLarge)
		}
		if pair.Key.IsMergeKey() && value.shape == mapping {
			merged = append(merged, value.fields...)
		} else {
			n.fields = append(n.fields, field{key.Value, key.Position.Line, value})
		}
	}
	fields, last := append(merged, n.fields...), map[string]field{}
	for _, f := range fields {
		last[f.key] = f
	}
	n.fields = slices.DeleteFunc(fields, func(f field) bool { return f != last[f.key] })
	return nil
}
