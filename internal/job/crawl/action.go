package crawl

import (
	neturl "net/url"
	"regexp"
)

// action matches the words of a link that may change something for a user who is logged in, and the
// names under which such links carry a command or a token. Leaving a page out costs less than following one.
var action = regexp.MustCompile(`(?i)(?:log|sign)[-_ ]?(?:out|off)|delete|remove|destroy|trash|purge|subscribe|activate|revoke|revert|rollback|` +
	`approve|publish\b|abmelden|löschen|entfernen|déconnexion|supprimer|eliminar|cerrar sesi|add[-_ ]?to|nonce|token|csrf|sectok|sesskey|` +
	`(?:^|[^\pL])(?:del|add|cancel|clear|empty|reset|restore|confirm|accept|reject|enable|disable|toggle|vote|like|follow|unfollow|ban|send|exit|quit)(?:[^\pL]|$)|` +
	`[?&](?:action|act|do|op|cmd|task)=`)

// looksLikeAction judges a link's path or its label.
func looksLikeAction(text string) bool {
	plain, _ := neturl.QueryUnescape(text)
	return action.MatchString(text) || action.MatchString(plain)
}
