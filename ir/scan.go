package ir

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/tilewright/tilewright/diag"
)

// scanner reads tokens. Between calls it rests on the start of the next one.
type scanner struct {
	Source
	at    int
	depth int

	// Where the last place was asked for, since lines are counted on from there.
	counted, line, lineStart int
}

// bailout unwinds the parser at its first fault, as in go/parser. Parse recovers it.
type bailout struct{ fault *diag.Diagnostic }

// Failf ends the parse with a fault at the next token.
func (s *scanner) Failf(format string, args ...any) { s.failAt(s.at, format, args...) }

func (s *scanner) failAt(offset int, format string, args ...any) {
	panic(bailout{diag.New(diag.Syntax, diag.At(s.place(offset)), format, args...)})
}

// expected ends the parse by saying what the next token should have been.
func (s *scanner) expected(what string) {
	found := "the end of the text"
	if rest := s.Text[s.at:]; rest != "" {
		_, size := utf8.DecodeRuneInString(rest)
		end := max(s.span(s.at+1, nameBytes), s.at+size)
		if classes[rest[0]]&nameBytes == 0 && strings.IndexByte("%#!@^", rest[0]) < 0 {
			end = s.at + size
		}
		found = strconv.Quote(s.Text[s.at:min(end, s.at+maxNameLength)])
	}
	s.Failf("expected %s, found %s", what, found)
}

func (s *scanner) place(offset int) diag.Place {
	if offset < s.counted {
		s.counted, s.line, s.lineStart = 0, 0, 0
	}
	passed := s.Text[s.counted:offset]
	if last := strings.LastIndexByte(passed, '\n'); last >= 0 {
		s.line, s.lineStart = s.line+strings.Count(passed, "\n"), s.counted+last+1
	}
	s.counted = offset
	return diag.Place{File: s.Name, Line: s.LinesBefore + s.line + 1, Column: offset - s.lineStart + 1}
}

// nest goes one level down. The caller comes back up with s.depth--.
func (s *scanner) nest() {
	if s.depth++; s.depth > MaxNesting {
		s.Failf("this is nested deeper than the limit of %d levels", MaxNesting)
	}
}

// The classes of byte.
const (
	spaceBytes = 1 << iota
	digitBytes
	hexBytes
	wordBytes // of a keyword or an op's name
	nameBytes // of a value's or an alias's name
)

var classes = func() (table [256]uint8) {
	const digits, letters = "0123456789", "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_$."
	for class, members := range map[uint8]string{
		spaceBytes: " \t\r\n", digitBytes: digits, hexBytes: digits + "abcdefABCDEF", wordBytes: digits + letters, nameBytes: digits + letters + "-",
	} {
		for _, c := range []byte(members) {
			table[c] |= class
		}
	}
	return table
}()

// span is the end of the run of bytes of a class that starts at from.
func (s *scanner) span(from int, class uint8) int {
	text := s.Text
	for from < len(text) && classes[text[from]]&class != 0 {
		from++
	}
	return from
}

// moveTo goes to the first token from an offset on.
func (s *scanner) moveTo(offset int) {
	for {
		offset = s.span(offset, spaceBytes)
		if s.byteAt(offset) != '/' || s.byteAt(offset+1) != '/' {
			s.at = offset
			return
		}
		length := strings.IndexAny(s.Text[offset:], "\r\n")
		if length < 0 {
			length = len(s.Text) - offset
		}
		offset += length
	}
}

func (s *scanner) byteAt(offset int) byte {
	if offset < len(s.Text) {
		return s.Text[offset]
	}
	return 0
}

// take gives the text up to end, and moves on.
func (s *scanner) take(end int) string {
	text := s.Text[s.at:end]
	s.moveTo(end)
	return text
}

func (s *scanner) next() byte { return s.byteAt(s.at) }

// Sees reports whether a keyword or punctuation comes next.
func (s *scanner) Sees(token string) bool {
	end := s.at + len(token)
	return s.next() == token[0] && strings.HasPrefix(s.Text[s.at:], token) &&
		classes[token[len(token)-1]]&classes[s.byteAt(end)]&wordBytes == 0
}

// Accept reads a keyword or punctuation if it comes next.
func (s *scanner) Accept(token string) bool {
	if !s.Sees(token) {
		return false
	}
	s.moveTo(s.at + len(token))
	return true
}

// Expect reads keywords and punctuation.
func (s *scanner) Expect(tokens ...string) {
	for _, token := range tokens {
		if !s.Accept(token) {
			s.expected(strconv.Quote(token))
		}
	}
}

// List calls item for each of the items between commas, up to the closing token, which it reads too.
func (s *scanner) List(closing string, item func()) {
	if s.Accept(closing) {
		return
	}
	for item(); !s.Accept(closing); item() {
		if !s.Accept(",") {
			s.expected(`"," or ` + strconv.Quote(closing))
		}
	}
}

func (s *scanner) seesWord() bool { return classes[s.next()]&(wordBytes|digitBytes) == wordBytes }

// Word reads a bare identifier.
func (s *scanner) Word() string {
	if !s.seesWord() {
		s.expected("a name")
	}
	return s.take(s.span(s.at, wordBytes))
}

// prefixed reads a name that starts with a sigil, and gives it without.
func (s *scanner) prefixed(sigil byte, what string) string {
	end := s.span(s.at+1, nameBytes)
	if s.next() != sigil || end == s.at+1 {
		s.expected(what)
	}
	if s.Text[end-1] == '-' && s.byteAt(end) == '>' {
		end--
	}
	return s.take(end)[1:]
}

// Int reads a decimal integer.
func (s *scanner) Int() int {
	start, digits := s.at, s.at
	if s.next() == '-' {
		digits++
	}
	end := s.span(digits, digitBytes)
	if end == digits {
		s.expected("an integer")
	}
	n, err := strconv.Atoi(s.take(end))
	if err != nil {
		s.failAt(start, "this integer is too large")
	}
	return n
}

// stringEnd is the offset after the string that starts at the next token.
func (s *scanner) stringEnd() int {
	if s.next() != '"' {
		s.expected("a string")
	}
	for i := s.at + 1; i < len(s.Text) && s.Text[i] != '\n'; i++ {
		switch s.Text[i] {
		case '"':
			return i + 1
		case '\\':
			i++
		}
	}
	s.Failf("this string does not end on its line")
	return 0
}

// Quoted reads a string.
func (s *scanner) Quoted() string {
	start := s.at
	quoted := s.take(s.stringEnd())
	rest := quoted[1 : len(quoted)-1]
	if !strings.Contains(rest, `\`) {
		return rest
	}
	var text []byte
	for {
		plain, escape, found := strings.Cut(rest, `\`)
		if text = append(text, plain...); !found {
			return string(text)
		}
		if i := strings.IndexByte(`\"nt`, escape[0]); i >= 0 {
			text, rest = append(text, "\\\"\n\t"[i]), escape[1:]
		} else if c, err := strconv.ParseUint(escape[:min(len(escape), 2)], 16, 8); err == nil && len(escape) >= 2 {
			text, rest = append(text, byte(c)), escape[2:]
		} else {
			s.failAt(start, "this string has an unknown escape: write a backslash as \\\\")
		}
	}
}

func (s *scanner) wordOrQuoted() string {
	if s.next() == '"' {
		return s.Quoted()
	}
	return s.Word()
}

// Symbol reads @name, and gives the name.
func (s *scanner) Symbol() string {
	s.Expect("@")
	return s.wordOrQuoted()
}
