package account

// Statement is a ledger as a face hands it on: judged, and in sentences.
type Statement struct {
	Outcome  Outcome  `json:"outcome"`
	Inputs   []Input  `json:"inputs"`
	Gaps     []Gap    `json:"gaps"`
	Warnings []string `json:"warnings"`
}

// Statement closes the ledger. Its lists are never nil, so that JSON has no null in them.
func (l *Ledger) Statement() Statement {
	return Statement{l.Outcome(), append([]Input{}, l.Inputs...), append([]Gap{}, l.Gaps...), append([]string{}, l.Warnings...)}
}
