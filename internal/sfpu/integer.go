package sfpu

var integers = map[string]body{
	"AddInt": of2(value.AddInt), "AddIntScalar": of2(value.AddInt),
	"SubInt": of2(value.SubInt), "SubIntScalar": of2(value.SubInt),
	"MulInt":   of2(multiply),
	"NegInt":   of1(zero.SubInt),
	"AbsInt":   of1(magnitude),
	"ReLUInt":  of1(func(x value) value { return x.IfNegative(zero, x) }),
	"MaxInt":   of2(maxInt),
	"MinInt":   of2(minInt),
	"ClampInt": func(_ precision, x, low, high value) value { return minInt(maxInt(x, low), high) },

	"EqInt": of2(func(x, y value) value { return isZeroInt(x.Xor(y)) }),
	"NeInt": of2(func(x, y value) value { return x.Xor(y).IfZero(zero, integer(1)) }),
	"LtInt": of2(func(x, y value) value { return ifLess(x, y, integer(1), zero) }),
	"GeInt": of2(func(x, y value) value { return ifLess(x, y, zero, integer(1)) }),
	"GtInt": of2(func(x, y value) value { return ifLess(y, x, integer(1), zero) }),
	"LeInt": of2(func(x, y value) value { return ifLess(y, x, zero, integer(1)) }),

	"EqZeroInt": of1(isZeroInt), "LogicalNotInt": of1(isZeroInt),
	"NeZeroInt": of1(func(x value) value { return x.IfZero(zero, integer(1)) }),
	"LtZeroInt": of1(func(x value) value { return x.IfNegative(integer(1), zero) }),
	"GeZeroInt": of1(func(x value) value { return x.IfNegative(zero, integer(1)) }),
	"GtZeroInt": of1(func(x value) value { return x.IfNegative(zero, x.IfZero(zero, integer(1))) }),
	"LeZeroInt": of1(func(x value) value { return x.IfNegative(integer(1), isZeroInt(x)) }),
	"WhereInt":  func(_ precision, x, y, z value) value { return x.IfZero(z, y) },
	"FillInt":   of1(unchanged),

	"And": of2(value.And), "Or": of2(value.Or), "Xor": of2(value.Xor),
	"Not":        of1(integer(-1).Xor),
	"Shl":        of2(func(x, count value) value { return unlessShiftedOut(count, x.Shift(count)) }),
	"ShrLogical": of2(shiftRight),
	"Shr": of2(func(x, count value) value {
		signs := x.IfNegative(integer(-1), zero)
		return shiftRight(x.Xor(signs), count).Xor(signs)
	}),
}

func isZeroInt(x value) value { return x.IfZero(integer(1), zero) }

// ifLess goes by the sign of x where the signs differ, for there the difference may overflow.
func ifLess(x, y, yes, no value) value {
	return x.Xor(y).IfNegative(x, x.SubInt(y)).IfNegative(yes, no)
}

func magnitude(x value) value { return x.IfNegative(zero.SubInt(x), x) }

// The unit compares as sign and magnitude, in which two negative integers are the other way round.
func maxInt(x, y value) value { return x.And(y).IfNegative(x.Min(y), x.Max(y)) }
func minInt(x, y value) value { return x.And(y).IfNegative(x.Max(y), x.Min(y)) }

func shiftRight(x, count value) value { return unlessShiftedOut(count, x.Shift(zero.SubInt(count))) }

// unlessShiftedOut gives Go's meaning to a count of 32 or more.
func unlessShiftedOut(count, shifted value) value {
	return count.And(integer(^31)).IfZero(shifted, zero)
}

// multiply works on digits of 11 bits, whose products and sums of products are exact as float32s.
func multiply(x, y value) value {
	const digitBits = 11
	digit := func(v value, place int32) value {
		if place > 0 {
			v = v.Shift(integer(-place * digitBits))
		}
		return v.And(bits(1<<digitBits - 1)).ToFloat()
	}
	// Adding 2^23 leaves a column in the low bits. A shift drops the exponent.
	column := func(sum value) value { return sum.Add(float(0x1p23)) }
	x0, y0 := digit(x, 0), digit(y, 0)
	high := digit(y, 2).Mul(x0).Add(digit(x, 2).Mul(y0))
	x1, y1 := digit(x, 1), digit(y, 1)
	product := column(x1.Mul(y1).Add(high)).Shift(integer(2 * digitBits))
	product = column(x0.Mul(y1).Add(x1.Mul(y0))).Shift(integer(digitBits)).AddInt(product)
	return column(x0.Mul(y0)).SubInt(float(0x1p23)).AddInt(product)
}
