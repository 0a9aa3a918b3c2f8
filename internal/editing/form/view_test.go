package form

import (
	"slices"
	"testing"

	"github.com/robotsmith/robotsmith/internal/engine/match"
	"github.com/robotsmith/robotsmith/internal/engine/syntax"
)

func TestViewNamesPresetGroupsAndOwnFolders(t *testing.T) {
	f := syntax.Parse(spelt("@*|-/a/|-/|-/b|-/*/c/|+/d/||@x|-/e/|"))
	f = do(t, f, Action{Do: "platform", Value: "wordpress"}).File
	f = do(t, f, Action{Do: "preset", Value: "block-ai", On: true}).File
	var titles, folders []string
	for _, g := range Show(match.NewDirectory(f), budget()).Groups {
		titles = append(titles, g.Title)
		for _, rule := range g.Rules {
			if rule.Folder {
				folders = append(folders, rule.Value)
			}
		}
	}
	if want := []string{"", "", "Block all AI crawlers"}; !slices.Equal(titles, want) {
		t.Errorf("the titles are %q, want %q", titles, want)
	}
	if want := []string{"/a/"}; !slices.Equal(folders, want) {
		t.Errorf("the folders are %q, want %q", folders, want)
	}
}
