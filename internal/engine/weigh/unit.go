package weigh

import (
	"math"
	"strconv"
	"strings"
)

// Unit is the heading of a column of weights, such as "Clicks".
type Unit string

// Amount words a weight: "3,600 clicks".
func (u Unit) Amount(weight float64) string {
	name := string(u)
	// A heading such as "GA4 Sessions" keeps its capitals.
	if len(name) > 1 && name[1:] == strings.ToLower(name[1:]) {
		name = strings.ToLower(name)
	}
	return Number(weight) + " " + name
}

// Words sets the URLs that earn apart from the rest: "4 URLs with 3,600 clicks, and 3,224 with none".
func (u Unit) Words(s Sum) string {
	switch {
	case s.Count == 0:
		return "none of your URLs"
	case s.Earning == 0:
		return urls(s.Count) + " with " + u.Amount(0)
	}
	text := urls(s.Earning) + " with " + u.Amount(s.Weight())
	if idle := s.Count - s.Earning; idle > 0 {
		text += ", and " + Number(float64(idle)) + " with none"
	}
	return text
}

func urls(n int) string {
	if n == 1 {
		return "1 URL"
	}
	return Number(float64(n)) + " URLs"
}

// Number writes a number for a reader, with commas between its thousands.
func Number(n float64) string {
	if n < 0 {
		return "-" + Number(-n)
	}
	text := strconv.FormatFloat(n, 'f', -1, 64)
	whole, _, _ := strings.Cut(text, ".")
	for at := len(whole) - 3; at > 0; at -= 3 {
		text = text[:at] + "," + text[at:]
	}
	return text
}

// Rounded drops the noise that adding decimals leaves, as in 0.30000000000000004.
func Rounded(sum float64) float64 {
	if sum == math.Trunc(sum) {
		return sum
	}
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(sum, 'g', 12, 64), 64)
	return rounded
}

// Plain writes a rounded sum for a table, with no commas.
func Plain(sum float64) string { return strconv.FormatFloat(Rounded(sum), 'f', -1, 64) }
