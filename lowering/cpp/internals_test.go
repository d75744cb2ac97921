package cpp

import "github.com/samber/lo"

// Respellings are what the current profile changes in our headers.
func Respellings() map[string]string {
	return lo.SliceToMap(current().respellings, func(r respelling) (string, string) { return r.old, r.new })
}
