// Each form of text that the parser reads. Comments may be in any script: проверка, 測試, 🙂.
#map = affine_map<(i, j)[n] -> (i floordiv 2 + n, (j - 1) mod 4, -i * 3, j ceildiv n)>
#l1 = #ttcore.memory_space<l1>
#map1 = affine_map<(d0, d1) -> (d1, d0)>
!tile = !ttcore.tile<32x32, bfp_bf8>
!cb = !ttkernel.cb<2, !tile>
#early = loc("early.go":1:2)
module @forms attributes {
  t.flag, t.map = #map, t.text = "tab\t \"quoted\" \\ \C3\A9", t.numbers = [1, -2 : i8, 0xFF : ui8, 2.5, 1.0e-3 : f32, 0x7FC1 : bf16, true],
  t.arrays = [array<i32: 1, -2>, array<i64>, array<f32: 1.5>, array<i1: true>], t.symbols = [@a, @"b c", @a::@b], "t.odd name" = {},
  t.dense = [dense<1.5> : tensor<2x3xf16>, dense<[[1, 2], [3, -4]]> : tensor<2x2xi16>, dense<"0x0000803F00000040"> : tensor<2xf32>, dense<[true, false]> : tensor<2xi1>, dense<> : tensor<0xi32>],
  t.types = [memref<4xi8, 1>, memref<4x4xf32, #map1>, tensor<f32>, !ttcore.tile<16x32, bfp_f8>, (i32) -> (i1, index)],
  t.opaque = #other.thing<a = [1, 2], // a comment inside
                          b = #l1, c = (d0) -> (d0), ">">,
  t.record = #other<sizes rows = 1, cols = -2>, t.where = #early
} {
  func.func private @control(%n: i32 {t.note}, %cb: !cb loc("arg.go":1:1)) -> (i32 {t.note}, i32) {
    %zero = arith.constant 0 : i32 loc(#late)
    %one = "arith.constant"() <{value = 1 : i32}> : () -> i32 loc(fused<"why">["name"(unknown), callsite("inner.go":3:4 at "outer.go":5:6)])
    %0:2 = scf.for %i = %zero to %n step %one iter_args(%a = %zero, %b = %one) -> (i32, i32) : i32 {
      %sum = arith.addi %a, %b overflow<nsw> : i32 loc("range.go":7:8 to :12)
      scf.yield %b, %sum : i32, i32
    }
    %1 = scf.while (%x = %0#1) : (i32) -> i32 {
      %more = arith.cmpi sgt, %x, %0#0 : i32
      scf.condition(%more) %x : i32
    } do {
    ^bb0(%x: i32):
      %half = arith.shrsi %x, %one : i32
      scf.yield %half : i32
    }
    %odd = arith.trunci %1 : i32 to i1
    scf.if %odd {
      ttkernel.cb_push_back(%cb, %one) {t.note = 1} : (!cb, i32) -> ()
    }
    %2 = scf.if %odd -> i32 {
      %called = emitc.call_opaque "unknown"(%1) : (i32) -> i32
      scf.yield %called : i32
    } else {
      %chosen = arith.select %odd, %one, %n : i32
      scf.yield %chosen : i32
    }
    return %1, %2 : i32, i32
  }
  module {
  }
}
#late = loc("late.go":9:10)
