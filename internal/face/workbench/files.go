package workbench

import (
	"bytes"

	"github.com/robotsmith/robotsmith/internal/input"
	"github.com/robotsmith/robotsmith/internal/job"
)

// upload is a file that the user opened or dropped. In JSON, its bytes are base64.
type upload struct {
	Name string
	Data []byte
}

func (u upload) file() input.File { return input.Text(u.Name, string(u.Data)) }

func openFile(u upload) (string, error) {
	r, err := job.ReadRobots(u.Name, bytes.NewReader(u.Data))
	if err != nil {
		return "", err
	}
	return ToPage(r.String()), nil
}

func saveFile(text string) ([]byte, error) { return []byte(fromPage(text)), nil }
