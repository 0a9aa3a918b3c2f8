package sites

import "testing"

func TestNoAddressLeadsOffTheMachine(t *testing.T) {
	const host, outside = "127.0.0.1:1", "http://127.0.0.1:2"
	for text, want := range map[string]string{
		`<a href="https://other.test/a">`:     `<a href="http://127.0.0.1:2/a">`,
		`<a href='//other.test/a'>`:           `<a href='http://127.0.0.1:2/a'>`,
		`{"a": "https:\/\/other.test:81\/a"}`: `{"a": "http://127.0.0.1:2\/a"}`,
		`See http://other.test`:               `See http://127.0.0.1:2`,
		`<a href="http://127.0.0.1:1/a">`:     `<a href="http://127.0.0.1:1/a">`,
		`<a xmlns:b="http://other.test/b">`:   `<a xmlns:b="http://other.test/b">`,
		`run() //twice`:                       `run() //twice`,
	} {
		if got := string(replaceHosts([]byte(text), host, outside)); got != want {
			t.Errorf("%s became %s, want %s", text, got, want)
		}
	}
}
