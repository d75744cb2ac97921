package ir

// binding is a value's name, as the text defines it.
type binding struct {
	at    int
	name  string
	value *Value
}

func (p *Parser) newName(what string) binding {
	at := p.at
	return binding{at: at, name: p.prefixed('%', what)}
}

func (p *Parser) bind(b binding) {
	if p.scope.find(b.name) != nil {
		p.failAt(b.at, "%%%s is defined twice", b.name)
	}
	if classes[b.name[0]]&digitBytes == 0 {
		b.value.Name = b.name
	}
	p.scope.set(b.name, b.value)
	p.scope.names = append(p.scope.names, b.name)
}

// scope is the values that are visible. Most have small numbers for names, which need no hashing.
type scope struct {
	numbered []*Value
	named    map[string]*Value
	names    []string // in order of definition
}

// maxGap bounds the table of numbered values by the count of values.
const maxGap = 1 << 10

func number(name string) int {
	if len(name) > 9 || len(name) > 1 && name[0] == '0' {
		return -1
	}
	n := 0
	for _, c := range []byte(name) {
		if classes[c]&digitBytes == 0 {
			return -1
		}
		n = 10*n + int(c-'0')
	}
	return n
}

func (s *scope) find(name string) *Value {
	if n := number(name); 0 <= n && n < len(s.numbered) && s.numbered[n] != nil {
		return s.numbered[n]
	}
	return s.named[name]
}

func (s *scope) set(name string, v *Value) {
	if n := number(name); 0 <= n && n < len(s.numbered)+maxGap {
		s.numbered = append(s.numbered, make([]*Value, max(n+1-len(s.numbered), 0))...)
		s.numbered[n] = v
		return
	}
	if s.named == nil {
		s.named = map[string]*Value{}
	}
	s.named[name] = v
}

// forget hides all but the first n values.
func (s *scope) forget(n int) {
	for _, name := range s.names[n:] {
		if i := number(name); 0 <= i && i < len(s.numbered) && s.numbered[i] != nil {
			s.numbered[i] = nil
		} else {
			delete(s.named, name)
		}
	}
	s.names = s.names[:n]
}
