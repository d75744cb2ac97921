func.func @copy(%a: memref<40x8xf32>, %b: memref<2x8xf32, 1>, %n: index, %start: i32) -> i32 {
  %tags = memref.alloc() : memref<2xi32>
  %tag = memref.alloc() : memref<i32>
  %c3 = arith.constant 3 : index
  %c8 = arith.constant 8 : index
  %carried = affine.for %i = 1 to %n step 2 iter_args(%x = %start) -> (i32) {
    %j = affine.apply affine_map<(d0)[s0] -> (d0 * 2 + s0)>(%i)[%c3]
    affine.dma_start %a[%j - symbol(%n), %c3 floordiv 2], %b[%i mod 2, 0], %tags[%i ceildiv 4], %c8, %c8, %c3 : memref<40x8xf32>, memref<2x8xf32, 1>, memref<2xi32>
    affine.dma_wait %tags[%i ceildiv 4], %c8 : memref<2xi32>
    affine.for %k = max affine_map<(d0) -> (d0, 2)>(%i) to min affine_map<(d0)[s0] -> (d0 + 3, s0)>(%i)[%n] {
      affine.dma_start %b[0, 0], %a[%k, 0], %tag[], %n : memref<2x8xf32, 1>, memref<40x8xf32>, memref<i32>
      affine.dma_wait %tag[], %n : memref<i32>
    }
    affine.yield %x : i32
  }
  return %carried : i32
}
