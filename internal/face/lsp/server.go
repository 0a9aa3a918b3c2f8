// Package lsp is a language server for robots.txt: findings, fixes, completion, formatting and hovers.
package lsp

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"sync/atomic"

	"github.com/sourcegraph/jsonrpc2"
)

// Serve answers an editor until it says exit, or closes the stream.
func Serve(in io.ReadCloser, out io.Writer, version string) error {
	s := &server{version: version, documents: map[string]*document{}}
	stream := jsonrpc2.NewBufferedStream(struct {
		io.ReadCloser
		io.Writer
	}{in, out}, jsonrpc2.VSCodeObjectCodec{})
	<-jsonrpc2.NewConn(context.Background(), stream, jsonrpc2.HandlerWithError(s.handle)).DisconnectNotify()
	if !s.isShutDown.Load() {
		return errors.New("the editor left, or sent a message that is not JSON-RPC, before it asked for a shutdown")
	}
	return nil
}

// server takes one message at a time. Only checking a text runs beside that.
type server struct {
	version    string
	documents  map[string]*document // by URI
	isShutDown atomic.Bool
}

// questions are the methods that ask about an open document.
var questions = map[string]func(*document, params) (any, error){
	"textDocument/codeAction": (*document).fixes,
	"textDocument/completion": (*document).complete,
	"textDocument/formatting": (*document).format,
	"textDocument/hover":      (*document).hover,
}

func (s *server) handle(ctx context.Context, conn *jsonrpc2.Conn, request *jsonrpc2.Request) (any, error) {
	var p params
	if request.Params != nil {
		if err := json.Unmarshal(*request.Params, &p); err != nil {
			return nil, &jsonrpc2.Error{Code: jsonrpc2.CodeInvalidParams, Message: err.Error()}
		}
	}
	uri := p.TextDocument.URI
	publish := func(found []diagnostic) {
		conn.Notify(ctx, "textDocument/publishDiagnostics", object{"uri": uri, "version": p.TextDocument.Version, "diagnostics": found})
	}
	switch question := questions[request.Method]; {
	case request.Method == "initialize":
		return object{"capabilities": capabilities, "serverInfo": object{"name": "robotsmith", "version": s.version}}, nil
	case request.Method == "textDocument/didOpen":
		s.open(uri, p.TextDocument.Text, publish)
	case request.Method == "textDocument/didChange" && len(p.ContentChanges) > 0:
		s.open(uri, p.ContentChanges[len(p.ContentChanges)-1].Text, publish)
	case request.Method == "textDocument/didClose":
		s.close(uri)
		publish([]diagnostic{})
	case request.Method == "shutdown":
		for _, d := range s.documents {
			<-d.checked
		}
		s.isShutDown.Store(true)
	case request.Method == "exit":
		return nil, conn.Close()
	case question != nil && s.documents[uri] != nil:
		return question(s.documents[uri], p)
	case question != nil:
		return nil, &jsonrpc2.Error{Code: jsonrpc2.CodeInvalidParams, Message: "the document is not open"}
	case !request.Notif:
		return nil, &jsonrpc2.Error{Code: jsonrpc2.CodeMethodNotFound, Message: "robotsmith does not answer " + request.Method}
	}
	return nil, nil
}

func (s *server) open(uri, text string, publish func([]diagnostic)) {
	s.close(uri)
	s.documents[uri] = newDocument(uri, text, publish)
}

// close abandons a text. Waiting for its check keeps an old finding from following a newer one.
func (s *server) close(uri string) {
	if d := s.documents[uri]; d != nil {
		d.abandon()
		<-d.checked
		delete(s.documents, uri)
	}
}
