package sfpu

var comparisons = map[string]body{
	"Eq": comparing(value.Xor, one, zero, zero),
	"Ne": comparing(value.Xor, zero, one, one),
	"Ge": comparing(unlessAtLeast, one, zero, zero),
	"Lt": comparing(unlessAtLeast, zero, one, zero),
	"Le": comparing(unlessAtMost, one, zero, zero),
	"Gt": comparing(unlessAtMost, zero, one, zero),

	"EqZero": of1(isZero), "LogicalNot": of1(isZero),
	"NeZero": of1(func(x value) value { return x.Exponent().IfZero(zero, one) }),
	"LtZero": bySign(unchanged, one, zero),
	"GeZero": bySign(unchanged, zero, one),
	"GtZero": bySign(value.Neg, one, zero),
	"LeZero": bySign(value.Neg, zero, one),

	"Max": choosing(value.Max), "MaxScalar": choosing(value.Max),
	"Min": choosing(value.Min), "MinScalar": choosing(value.Min),
	"Clamp":    func(p precision, x, low, high value) value { return p.ifNaN(x, notANumber, clamp(x, low, high)) },
	"Where":    func(_ precision, x, y, z value) value { return x.Exponent().IfZero(z, y) },
	"Fill":     of1(unchanged),
	"CopySlot": of1(unchanged),
}

// comparing is a comparison that is ifZero where a test gives no bits, and so on. It does not subtract, which could underflow.
func comparing(test func(x, y value) value, ifZero, otherwise, unordered value) body {
	return func(p precision, x, y, _ value) value {
		result := test(plain(x), plain(y)).IfZero(ifZero, otherwise)
		return p.ifNaN(x, unordered, p.ifNaN(y, unordered, result))
	}
}

func unlessAtLeast(x, y value) value { return x.Max(y).Xor(x) }
func unlessAtMost(x, y value) value  { return x.Min(y).Xor(x) }

func isZero(x value) value { return x.Exponent().IfZero(one, zero) }

func bySign(prepare func(value) value, ifNegative, otherwise value) body {
	return func(p precision, x, _, _ value) value {
		return p.ifNaN(x, zero, plain(prepare(x)).IfNegative(ifNegative, otherwise))
	}
}

func choosing(choose func(x, y value) value) body {
	return func(p precision, x, y, _ value) value {
		return p.ifNaN(x, notANumber, p.ifNaN(y, notANumber, choose(x, y)))
	}
}
