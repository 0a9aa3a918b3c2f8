package policy

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/robotsmith/robotsmith/internal/engine/match"
	"github.com/robotsmith/robotsmith/internal/engine/prose"
	"github.com/robotsmith/robotsmith/internal/engine/prove"
	"github.com/robotsmith/robotsmith/internal/engine/syntax"
)

// Exported is a policy for a file, and what it falls short of.
type Exported struct {
	YAML    string
	Skipped []Skipped
	Lost    []string // sentences on what could not be kept of the original policy

	generated *syntax.File // from YAML; only importFile sets it
}

// Export writes the policy for a file and its expectations. original is the policy
// that the file came from, or "", and as much of it is kept as still fits the file.
func Export(f *syntax.File, expect []Expectation, original string, budget *prove.Budget) (Exported, error) {
	if original == "" {
		yaml, skipped, err := Import(f, budget)
		if err != nil {
			return Exported{}, err
		}
		yaml += section{}.listing(expect)
		_, err = Parse([]byte(yaml))
		return Exported{YAML: yaml, Skipped: skipped}, err
	}
	o, err := readOrigin(original)
	switch {
	case err != nil:
		return Exported{}, fmt.Errorf("the imported policy can no longer be read: %w", err)
	case f.String() != o.file:
		return o.withFile(f, expect, budget)
	case sameExpectations(o.Expect, expect):
		return Exported{YAML: original}, nil
	}
	return o.assemble(o.Layer, expect, func(s source) string { return s.withExpectations(expect) })
}

// origin is the policy that a file came from.
type origin struct {
	*Policy
	file    string // which it generates
	text    string
	root    *node
	lineEnd string
}

func readOrigin(original string) (*origin, error) {
	o := &origin{lineEnd: "\n"}
	if strings.Contains(original, "\r\n") {
		o.lineEnd = "\r\n"
	}
	var err error
	if o.Policy, err = Parse([]byte(original)); err != nil {
		return nil, err
	}
	if o.text, err = plainText([]byte(original)); err != nil {
		return nil, err
	}
	if o.root, err = readYAML([]byte(original)); err != nil {
		return nil, err
	}
	o.file, err = o.Generate("", Layer{})
	return o, err
}

// assemble writes a policy from the original's own lines if that reads back as
// just this layer, these expectations and its environments, and else from its values.
func (o *origin) assemble(l Layer, expect []Expectation, write func(source) string) (Exported, error) {
	var e Exported
	for _, s := range []source{cut(o.text, o.root), flattened(o.root)} {
		text := write(s)
		p, err := Parse([]byte(text))
		if err == nil && reflect.DeepEqual(p.Layer, l) && reflect.DeepEqual(p.Environments, o.Environments) && sameExpectations(p.Expect, expect) {
			e.YAML = strings.ReplaceAll(text, "\n", o.lineEnd)
			return e, nil
		}
		e.Lost = []string{"The imported policy's layout, anchors and comments could not be kept."}
	}
	return Exported{}, fmt.Errorf("the policy could not be written so that it reads back the same: it may be past the limit of %d MiB", MaxSize>>20)
}

// withFile puts a changed file under the original's environments.
func (o *origin) withFile(f *syntax.File, expect []Expectation, budget *prove.Budget) (Exported, error) {
	base, err := o.asPlainRules(f, budget)
	if err != nil {
		return Exported{}, err
	}
	e, err := o.assemble(base.Layer, expect, func(s source) string {
		head := comments(slices.Collect(strings.Lines(s.head)))
		return head + base.YAML + s.section("environments").String() + s.section("expect").listing(expect)
	})
	if err != nil {
		return e, err
	}
	e.Skipped = base.Skipped
	e.Lost = append(e.Lost, "The file has changed since the import, so it is written out as plain rules, without the presets, intentions and YAML comments that made them.")
	if len(o.Environments) == 0 {
		return e, nil
	}
	// The unchanged file shows what writing out does to an environment, apart from the user's changes.
	unchanged, err := o.asPlainRules(syntax.Parse(o.file), budget)
	if err != nil {
		return e, err
	}
	for _, name := range slices.Sorted(maps.Keys(o.Environments)) {
		drift, err := o.drift(name, unchanged.Policy, budget)
		if err != nil {
			return e, err
		}
		if drift != "" {
			e.Lost = append(e.Lost, fmt.Sprintf("Check the environment %q: %s.", name, drift))
		}
		if agents := o.cutOff(name, base.Policy); len(agents) > 0 {
			e.Lost = append(e.Lost, fmt.Sprintf("Check the environment %q: its rules for * do not reach %s, whose group lacks some of the file's rules for *.", name, prose.Agents(agents)))
		}
	}
	return e, nil
}

// imported is a file as a policy of plain rules, with the original's environments.
type imported struct {
	*Policy
	Exported
}

// asPlainRules imports a file. A group inherits wherever that adds nothing to it and the
// original did not forbid it, so that an environment's rules for * still reach it.
func (o *origin) asPlainRules(f *syntax.File, budget *prove.Budget) (imported, error) {
	plain, err := o.importUnder(f, nil, budget)
	if err != nil || len(o.Environments) == 0 {
		return plain, err
	}
	apart := o.apart()
	heirs := map[string]bool{}
	var shared Group
	for _, a := range audiences(plain.Groups) {
		g := a.merge(plain.Groups)
		if slices.Contains(g.Agents, match.Star) {
			shared = g
		} else if !slices.Equal(g.Inheriting(shared.Group).Lines(), g.Lines()) {
			continue
		}
		for _, agent := range g.Agents {
			heirs[strings.ToLower(agent)] = !apart[strings.ToLower(agent)]
		}
	}
	inheriting, err := o.importUnder(f, heirs, budget)
	if err == nil {
		inheriting.Environments = o.Environments
	}
	return inheriting, err
}

// importUnder imports a file in a format that can also hold the original's environments.
func (o *origin) importUnder(f *syntax.File, heirs map[string]bool, budget *prove.Budget) (imported, error) {
	oldest := firstVersion
	if len(o.Environments) > 0 {
		oldest = o.version
	}
	e, err := importFile(&importer{file: f, heirs: heirs}, oldest, budget)
	if err != nil {
		return imported{}, err
	}
	p, err := Parse([]byte(e.YAML))
	return imported{p, e}, err
}

// apart returns the agents, in lower case, that do not inherit the rules for *.
func (l Layer) apart() map[string]bool {
	agents := map[string]bool{}
	for _, g := range l.Groups {
		for _, agent := range g.Agents {
			if g.NoInherit && agent != match.Star {
				agents[strings.ToLower(agent)] = true
			}
		}
	}
	return agents
}

// drift says how an environment of p differs from the original's, or "" if they are proved to mean the same.
func (o *origin) drift(environment string, p *Policy, budget *prove.Budget) (string, error) {
	var files [2]*syntax.File
	for i, each := range []*Policy{o.Policy, p} {
		text, err := each.Generate(environment, Layer{})
		if err != nil {
			return "", err
		}
		files[i] = syntax.Parse(text)
	}
	switch c := budget.Compare(files[0], files[1], nil, match.Auto); {
	case len(c.Effects) > 0:
		effect := c.Effects[0]
		return fmt.Sprintf("on top of plain rules it gives %s another verdict for %s", prose.Agents(effect.Agents), effect.Changes[0][0].URL), nil
	case len(c.Undecided) > 0 || c.RecordsAreCut:
		return "it could not be proved to mean the same on top of plain rules", nil
	case len(c.Records) > 0:
		return "on top of plain rules its crawl delays or other records differ", nil
	}
	return "", nil
}

// cutOff returns the agents that an environment's rules for * miss in p, though the original did not ask for that.
func (o *origin) cutOff(environment string, p *Policy) (agents []string) {
	env := o.Environments[environment]
	addsShared := slices.ContainsFunc(Layer{}.with(env).Groups, func(g Group) bool { return slices.Contains(g.Agents, match.Star) })
	if !addsShared {
		return nil
	}
	before, after := o.apart(), Layer{Groups: p.Groups}.with(Layer{Presets: env.Presets}).apart()
	for _, a := range audiences(p.Groups) {
		for _, agent := range a.agents {
			if key := strings.ToLower(agent); after[key] && !before[key] {
				agents = append(agents, agent)
			}
		}
	}
	return agents
}
