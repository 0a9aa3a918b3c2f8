package policy

import (
	_ "embed"
	"fmt"
	"slices"
	"sync"

	"github.com/robotsmith/robotsmith/internal/crawler"
	"github.com/robotsmith/robotsmith/internal/prose"
)

//go:embed presets.yaml
var presetsYAML []byte

// Preset is a named set of groups. presets.yaml explains the fields.
type Preset struct {
	Name   string  `json:"name"`
	Title  string  `json:"title"`
	Kind   string  `json:"kind"`
	About  string  `json:"about"`
	Where  string  `json:"where"`
	Groups []Group `json:"-"`
}

// WholeSite is the kind of the presets that open, or close, everything.
const WholeSite = "site"

// Presets returns the built-in presets.
var Presets = sync.OnceValue(func() []*Preset {
	var all []*Preset
	root, err := readYAML(presetsYAML)
	if err == nil {
		err = each(func(n *node) error {
			p := &Preset{}
			all = append(all, p)
			return keys{
				"name": setTo(&p.Name, asIs), "title": setTo(&p.Title, asIs), "kind": setTo(&p.Kind, asIs),
				"about": setTo(&p.About, asIs), "where": setTo(&p.Where, asIs), "groups": each(p.decodeGroup),
			}.decode(n)
		})(root)
	}
	if err != nil {
		panic("presets.yaml: " + err.Error())
	}
	return all
})

// decodeGroup decodes a group whose agents may come from the catalogue.
func (p *Preset) decodeGroup(n *node) error {
	var g Group
	var purposes, except []string
	k := g.keys()
	k["purposes"], k["except"] = each(addTo(&purposes, asIs)), each(addTo(&except, asIs))
	err := k.decode(n)
	for _, c := range crawler.All() {
		if slices.Contains(purposes, c.Purpose) && !c.Retired && !slices.Contains(except, c.Operator) && !slices.Contains(except, c.Token) {
			g.Agents = append(g.Agents, c.Token)
		}
	}
	p.Groups = append(p.Groups, g)
	return err
}

// PresetNames returns the names of the built-in presets.
func PresetNames() []string {
	var names []string
	for _, p := range Presets() {
		names = append(names, p.Name)
	}
	return names
}

// LookupPreset returns the preset with this name.
func LookupPreset(name string) (*Preset, error) {
	names := PresetNames()
	if i := slices.Index(names, name); i >= 0 {
		return Presets()[i], nil
	}
	return nil, fmt.Errorf("unknown preset %q: %s", prose.Short(name), prose.Choices(name, names))
}
