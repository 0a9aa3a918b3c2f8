package urllist

import (
	"strconv"
	"strings"
	"unicode"
)

// number is a cell's value under each decimal mark. 1,200 has two readings, 12,5 and
// 1,200.5 have one, 850 has the same under both, and a word has none.
type number struct {
	point, comma amount
}

type amount struct {
	value float64
	valid bool
}

func (n number) isValid() bool { return n.point.valid || n.comma.valid }

func (n number) isAmbiguous() bool { return n.point.valid && n.comma.valid && n.point != n.comma }

// under returns the amount for a decimal mark.
func (n number) under(mark byte) amount {
	if mark == ',' {
		return n.comma
	}
	return n.point
}

// parseNumber reads a cell as spreadsheets write numbers. An empty one is 0, and 3% is 3.
func parseNumber(cell string) number {
	if cell == "" {
		return number{amount{0, true}, amount{0, true}}
	}
	if isDigits(cell) {
		value, err := strconv.ParseFloat(cell, 64)
		return number{amount{value, err == nil}, amount{value, err == nil}}
	}
	text := strings.TrimFunc(strings.Map(plainMark, cell), isUnit)
	sign := ""
	if rest, negative := strings.CutPrefix(text, "-"); negative {
		sign, text = "-", strings.TrimFunc(rest, isUnit)
	}
	text = strings.TrimPrefix(text, "+")
	return number{readNumber(sign, text, ".", ","), readNumber(sign, text, ",", ".")}
}

// plainMark turns each mark that can only part thousands into a space, and a minus sign into a hyphen.
func plainMark(r rune) rune {
	switch {
	case unicode.IsSpace(r), r == '\'', r == '’':
		return ' '
	case r == '−':
		return '-'
	}
	return r
}

func isUnit(r rune) bool { return r == ' ' || r == '%' || unicode.Is(unicode.Sc, r) }

func isDigits(text string) bool {
	for i := range len(text) {
		if text[i] < '0' || text[i] > '9' {
			return false
		}
	}
	return true
}

func readNumber(sign, text, decimal, thousands string) amount {
	text, exponent, isScientific := strings.Cut(strings.ToLower(text), "e")
	whole, fraction, _ := strings.Cut(text, decimal)
	if strings.Contains(whole, " ") {
		thousands = " "
	}
	groups := strings.Split(whole, thousands)
	if len(groups) > 1 && (isScientific || !areThousands(groups)) {
		return amount{}
	}
	whole = strings.Join(groups, "")
	if !isDigits(whole) || !isDigits(fraction) {
		return amount{}
	}
	plain := sign + whole + "." + fraction
	if isScientific {
		plain += "e" + exponent
	}
	value, err := strconv.ParseFloat(plain, 64)
	return amount{value, err == nil}
}

// areThousands accepts the groups of 1,200,000 and of India's 12,00,000.
func areThousands(groups []string) bool {
	first, last := groups[0], groups[len(groups)-1]
	if first == "" || len(first) > 3 || first[0] == '0' || len(last) != 3 {
		return false
	}
	for _, group := range groups[1 : len(groups)-1] {
		if len(group) != 2 && len(group) != 3 {
			return false
		}
	}
	return true
}
