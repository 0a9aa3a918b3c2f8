//go:build !wasm || data

package workbench

import (
	"context"
	"strings"

	"github.com/robotsmith/robotsmith/internal/face/handout"
)

func mapReport(_ context.Context, s survey, _ dataParams) (string, error) {
	var report strings.Builder
	err := handout.Map(&report, handout.Mapped{MapResult: s.MapResult})
	return report.String(), err
}

func changesReport(ctx context.Context, p changesParams) (string, error) {
	d, err := p.diff(ctx)
	if err != nil {
		return "", err
	}
	d.Request.Old.Name = p.BeforeName
	var report strings.Builder
	err = handout.Diff(&report, d)
	return report.String(), err
}
