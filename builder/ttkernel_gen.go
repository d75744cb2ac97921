// Code generated from the ttkernel table by internal/gen. DO NOT EDIT.

package builder

import (
	"github.com/tilewright/tilewright/dialects/ttkernel"
	"github.com/tilewright/tilewright/ir"
)

// AbsTile appends ttkernel.abs_tile.
func (b *Builder) AbsTile(dst0Index *ir.Value) *ir.Op {
	return b.Op(ttkernel.AbsTile, []*ir.Value{dst0Index})
}

// AbsTileInit appends ttkernel.abs_tile_init.
func (b *Builder) AbsTileInit() *ir.Op {
	return b.Op(ttkernel.AbsTileInit, []*ir.Value{})
}

// AbsTileInt32 appends ttkernel.abs_tile_int32.
func (b *Builder) AbsTileInt32(dst0Index *ir.Value) *ir.Op {
	return b.Op(ttkernel.AbsTileInt32, []*ir.Value{dst0Index})
}

// AcosTile appends ttkernel.acos_tile.
func (b *Builder) AcosTile(dst0Index *ir.Value) *ir.Op {
	return b.Op(ttkernel.AcosTile, []*ir.Value{dst0Index})
}

// AcosTileInit appends ttkernel.acos_tile_init.
func (b *Builder) AcosTileInit() *ir.Op {
	return b.Op(ttkernel.AcosTileInit, []*ir.Value{})
}

// AddBinaryTile appends ttkernel.add_binary_tile.
func (b *Builder) AddBinaryTile(dst0Index *ir.Value, dst1Index *ir.Value, odstIndex *ir.Value) *ir.Op {
	return b.Op(ttkernel.AddBinaryTile, []*ir.Value{dst0Index, dst1Index, odstIndex})
}

// AddBinaryTileInit appends ttkernel.add_binary_tile_init.
func (b *Builder) AddBinaryTileInit() *ir.Op {
	return b.Op(ttkernel.AddBinaryTileInit, []*ir.Value{})
}

// AddIntTile appends ttkernel.add_int_tile.
func (b *Builder) AddIntTile(dst0Index *ir.Value, dst1Index *ir.Value, odstIndex *ir.Value, dtype ir.Attr) *ir.Op {
	op := b.Op(ttkernel.AddIntTile, []*ir.Value{dst0Index, dst1Index, odstIndex})
	op.Attrs.Set("dtype", dtype)
	return op
}

// AddIntTileInit appends ttkernel.add_int_tile_init.
func (b *Builder) AddIntTileInit() *ir.Op {
	return b.Op(ttkernel.AddIntTileInit, []*ir.Value{})
}

// AddTiles appends ttkernel.add_tiles.
func (b *Builder) AddTiles(in0CB *ir.Value, in1CB *ir.Value, in0TileIndex *ir.Value, in1TileIndex *ir.Value, dstIndex *ir.Value) *ir.Op {
	return b.Op(ttkernel.AddTiles, []*ir.Value{in0CB, in1CB, in0TileIndex, in1TileIndex, dstIndex})
}

// AddTilesInit appends ttkernel.add_tiles_init.
func (b *Builder) AddTilesInit(in0CB *ir.Value, in1CB *ir.Value) *ir.Op {
	return b.Op(ttkernel.AddTilesInit, []*ir.Value{in0CB, in1CB})
}

// AddUnaryTile appends ttkernel.add_unary_tile.
func (b *Builder) AddUnaryTile(dst0Index *ir.Value, param *ir.Value) *ir.Op {
	return b.Op(ttkernel.AddUnaryTile, []*ir.Value{dst0Index, param})
}

// AddUnaryTileInt32 appends ttkernel.add_unary_tile_int32.
func (b *Builder) AddUnaryTileInt32(dst0Index *ir.Value, param *ir.Value) *ir.Op {
	return b.Op(ttkernel.AddUnaryTileInt32, []*ir.Value{dst0Index, param})
}

// AsinTile appends ttkernel.asin_tile.
func (b *Builder) AsinTile(dst0Index *ir.Value) *ir.Op {
	return b.Op(ttkernel.AsinTile, []*ir.Value{dst0Index})
}

// AsinTileInit appends ttkernel.asin_tile_init.
func (b *Builder) AsinTileInit() *ir.Op {
	return b.Op(ttkernel.AsinTileInit, []*ir.Value{})
}

// Atan2BinaryTile appends ttkernel.atan2_binary_tile.
func (b *Builder) Atan2BinaryTile(dst0Index *ir.Value, dst1Index *ir.Value, odstIndex *ir.Value) *ir.Op {
	return b.Op(ttkernel.Atan2BinaryTile, []*ir.Value{dst0Index, dst1Index, odstIndex})
}

// Atan2BinaryTileInit appends ttkernel.atan2_binary_tile_init.
func (b *Builder) Atan2BinaryTileInit() *ir.Op {
	return b.Op(ttkernel.Atan2BinaryTileInit, []*ir.Value{})
}

// AtanTile appends ttkernel.atan_tile.
func (b *Builder) AtanTile(dst0Index *ir.Value) *ir.Op {
	return b.Op(ttkernel.AtanTile, []*ir.Value{dst0Index})
}

// AtanTileInit appends ttkernel.atan_tile_init.
func (b *Builder) AtanTileInit() *ir.Op {
	return b.Op(ttkernel.AtanTileInit, []*ir.Value{})
}

// Bfloat16Greater appends ttkernel.bfloat16_greater.
func (b *Builder) Bfloat16Greater(bf16A *ir.Value, bf16B *ir.Value) *ir.Value {
	return b.Op(ttkernel.Bfloat16Greater, []*ir.Value{bf16A, bf16B}, ttkernel.Bfloat16Greater.Results[0].Types.Only).Result()
}

// BinaryBcast appends tw::binary_bcast.
func (b *Builder) BinaryBcast(in0CB *ir.Value, in1CB *ir.Value, in0TileIndex *ir.Value, in1TileIndex *ir.Value, dstIndex *ir.Value, eltwiseBinaryType ir.Attr, bcastType ir.Attr) *ir.Op {
	op := b.Op(ttkernel.BinaryBcast, []*ir.Value{in0CB, in1CB, in0TileIndex, in1TileIndex, dstIndex})
	op.Attrs.Set("eltwise_binary_type", eltwiseBinaryType)
	op.Attrs.Set("bcast_type", bcastType)
	return op
}

// BinaryBcastInit appends tw::binary_bcast_init.
func (b *Builder) BinaryBcastInit(in0CB *ir.Value, in1CB *ir.Value, eltwiseBinaryType ir.Attr, bcastType ir.Attr) *ir.Op {
	op := b.Op(ttkernel.BinaryBcastInit, []*ir.Value{in0CB, in1CB})
	op.Attrs.Set("eltwise_binary_type", eltwiseBinaryType)
	op.Attrs.Set("bcast_type", bcastType)
	return op
}

// BinaryBitwiseTileInit appends ttkernel.binary_bitwise_tile_init.
func (b *Builder) BinaryBitwiseTileInit() *ir.Op {
	return b.Op(ttkernel.BinaryBitwiseTileInit, []*ir.Value{})
}

// BinaryDestReuseTiles appends ttkernel.binary_dest_reuse_tiles.
func (b *Builder) BinaryDestReuseTiles(inCB *ir.Value, inTileIndex *ir.Value, dstTileIndex *ir.Value, eltwiseBinaryType ir.Attr, reuseType ir.Attr) *ir.Op {
	op := b.Op(ttkernel.BinaryDestReuseTiles, []*ir.Value{inCB, inTileIndex, dstTileIndex})
	op.Attrs.Set("eltwise_binary_type", eltwiseBinaryType)
	op.Attrs.Set("reuse_type", reuseType)
	return op
}

// BinaryDestReuseTilesInit appends ttkernel.binary_dest_reuse_tiles_init.
func (b *Builder) BinaryDestReuseTilesInit(inCB *ir.Value, eltwiseBinaryType ir.Attr, reuseType ir.Attr) *ir.Op {
	op := b.Op(ttkernel.BinaryDestReuseTilesInit, []*ir.Value{inCB})
	op.Attrs.Set("eltwise_binary_type", eltwiseBinaryType)
	op.Attrs.Set("reuse_type", reuseType)
	return op
}

// BinaryLeftShiftTile appends ttkernel.binary_left_shift_tile.
func (b *Builder) BinaryLeftShiftTile(dst0Index *ir.Value, dst1Index *ir.Value, odstIndex *ir.Value, dtype ir.Attr) *ir.Op {
	op := b.Op(ttkernel.BinaryLeftShiftTile, []*ir.Value{dst0Index, dst1Index, odstIndex})
	op.Attrs.Set("dtype", dtype)
	return op
}

// BinaryLogicalRightShiftTile appends ttkernel.binary_logical_right_shift_tile.
func (b *Builder) BinaryLogicalRightShiftTile(dst0Index *ir.Value, dst1Index *ir.Value, odstIndex *ir.Value, dtype ir.Attr) *ir.Op {
	op := b.Op(ttkernel.BinaryLogicalRightShiftTile, []*ir.Value{dst0Index, dst1Index, odstIndex})
	op.Attrs.Set("dtype", dtype)
	return op
}

// BinaryMaxInt32Tile appends ttkernel.binary_max_int32_tile.
func (b *Builder) BinaryMaxInt32Tile(dst0Index *ir.Value, dst1Index *ir.Value, odstIndex *ir.Value) *ir.Op {
	return b.Op(ttkernel.BinaryMaxInt32Tile, []*ir.Value{dst0Index, dst1Index, odstIndex})
}

// BinaryMaxInt32TileInit appends ttkernel.binary_max_int32_tile_init.
func (b *Builder) BinaryMaxInt32TileInit() *ir.Op {
	return b.Op(ttkernel.BinaryMaxInt32TileInit, []*ir.Value{})
}

// BinaryMaxTile appends ttkernel.binary_max_tile.
func (b *Builder) BinaryMaxTile(dst0Index *ir.Value, dst1Index *ir.Value, odstIndex *ir.Value) *ir.Op {
	return b.Op(ttkernel.BinaryMaxTile, []*ir.Value{dst0Index, dst1Index, odstIndex})
}

// BinaryMaxTileInit appends ttkernel.binary_max_tile_init.
func (b *Builder) BinaryMaxTileInit() *ir.Op {
	return b.Op(ttkernel.BinaryMaxTileInit, []*ir.Value{})
}

// BinaryMinInt32Tile appends ttkernel.binary_min_int32_tile.
func (b *Builder) BinaryMinInt32Tile(dst0Index *ir.Value, dst1Index *ir.Value, odstIndex *ir.Value) *ir.Op {
	return b.Op(ttkernel.BinaryMinInt32Tile, []*ir.Value{dst0Index, dst1Index, odstIndex})
}

// BinaryMinInt32TileInit appends ttkernel.binary_min_int32_tile_init.
func (b *Builder) BinaryMinInt32TileInit() *ir.Op {
	return b.Op(ttkernel.BinaryMinInt32TileInit, []*ir.Value{})
}

// BinaryMinTile appends ttkernel.binary_min_tile.
func (b *Builder) BinaryMinTile(dst0Index *ir.Value, dst1Index *ir.Value, odstIndex *ir.Value) *ir.Op {
	return b.Op(ttkernel.BinaryMinTile, []*ir.Value{dst0Index, dst1Index, odstIndex})
}

// BinaryMinTileInit appends ttkernel.binary_min_tile_init.
func (b *Builder) BinaryMinTileInit() *ir.Op {
	return b.Op(ttkernel.BinaryMinTileInit, []*ir.Value{})
}

// BinaryOpInitCommon appends ttkernel.binary_op_init_common.
func (b *Builder) BinaryOpInitCommon(in0CB *ir.Value, in1CB *ir.Value, outCB *ir.Value) *ir.Op {
	return b.Op(ttkernel.BinaryOpInitCommon, []*ir.Value{in0CB, in1CB, outCB})
}

// BinaryRightShiftTile appends ttkernel.binary_right_shift_tile.
func (b *Builder) BinaryRightShiftTile(dst0Index *ir.Value, dst1Index *ir.Value, odstIndex *ir.Value, dtype ir.Attr) *ir.Op {
	op := b.Op(ttkernel.BinaryRightShiftTile, []*ir.Value{dst0Index, dst1Index, odstIndex})
	op.Attrs.Set("dtype", dtype)
	return op
}

// BinaryShiftTileInit appends ttkernel.binary_shift_tile_init.
func (b *Builder) BinaryShiftTileInit() *ir.Op {
	return b.Op(ttkernel.BinaryShiftTileInit, []*ir.Value{})
}

// BinopWithScalarTileInit appends ttkernel.binop_with_scalar_tile_init.
func (b *Builder) BinopWithScalarTileInit() *ir.Op {
	return b.Op(ttkernel.BinopWithScalarTileInit, []*ir.Value{})
}

// Bitcast appends ttkernel.bitcast.
func (b *Builder) Bitcast(input *ir.Value, result ir.Type) *ir.Value {
	return b.Op(ttkernel.Bitcast, []*ir.Value{input}, result).Result()
}

// BitwiseAndBinaryTile appends ttkernel.bitwise_and_binary_tile.
func (b *Builder) BitwiseAndBinaryTile(dst0Index *ir.Value, dst1Index *ir.Value, odstIndex *ir.Value, dtype ir.Attr) *ir.Op {
	op := b.Op(ttkernel.BitwiseAndBinaryTile, []*ir.Value{dst0Index, dst1Index, odstIndex})
	op.Attrs.Set("dtype", dtype)
	return op
}

// BitwiseNotTile appends ttkernel.bitwise_not_tile.
func (b *Builder) BitwiseNotTile(tileIndex *ir.Value) *ir.Op {
	return b.Op(ttkernel.BitwiseNotTile, []*ir.Value{tileIndex})
}

// BitwiseNotTileInit appends ttkernel.bitwise_not_tile_init.
func (b *Builder) BitwiseNotTileInit() *ir.Op {
	return b.Op(ttkernel.BitwiseNotTileInit, []*ir.Value{})
}

// BitwiseOrBinaryTile appends ttkernel.bitwise_or_binary_tile.
func (b *Builder) BitwiseOrBinaryTile(dst0Index *ir.Value, dst1Index *ir.Value, odstIndex *ir.Value, dtype ir.Attr) *ir.Op {
	op := b.Op(ttkernel.BitwiseOrBinaryTile, []*ir.Value{dst0Index, dst1Index, odstIndex})
	op.Attrs.Set("dtype", dtype)
	return op
}

// BitwiseXorBinaryTile appends ttkernel.bitwise_xor_binary_tile.
func (b *Builder) BitwiseXorBinaryTile(dst0Index *ir.Value, dst1Index *ir.Value, odstIndex *ir.Value, dtype ir.Attr) *ir.Op {
	op := b.Op(ttkernel.BitwiseXorBinaryTile, []*ir.Value{dst0Index, dst1Index, odstIndex})
	op.Attrs.Set("dtype", dtype)
	return op
}

// CBPopFront appends ttkernel.cb_pop_front.
func (b *Builder) CBPopFront(cb *ir.Value, numPages *ir.Value) *ir.Op {
	return b.Op(ttkernel.CBPopFront, []*ir.Value{cb, numPages})
}

// CBPushBack appends ttkernel.cb_push_back.
func (b *Builder) CBPushBack(cb *ir.Value, numPages *ir.Value) *ir.Op {
	return b.Op(ttkernel.CBPushBack, []*ir.Value{cb, numPages})
}

// CBReserveBack appends ttkernel.cb_reserve_back.
func (b *Builder) CBReserveBack(cb *ir.Value, numPages *ir.Value) *ir.Op {
	return b.Op(ttkernel.CBReserveBack, []*ir.Value{cb, numPages})
}

// CBSize appends tw::cb_size.
func (b *Builder) CBSize(cb *ir.Value) *ir.Value {
	return b.Op(ttkernel.CBSize, []*ir.Value{cb}, ttkernel.CBSize.Results[0].Types.Only).Result()
}

// CBStart appends tw::cb_start.
func (b *Builder) CBStart(cb *ir.Value) *ir.Value {
	return b.Op(ttkernel.CBStart, []*ir.Value{cb}, ttkernel.CBStart.Results[0].Types.Only).Result()
}

// CBWaitFront appends ttkernel.cb_wait_front.
func (b *Builder) CBWaitFront(cb *ir.Value, numPages *ir.Value) *ir.Op {
	return b.Op(ttkernel.CBWaitFront, []*ir.Value{cb, numPages})
}

// CeilTile appends ttkernel.ceil_tile.
func (b *Builder) CeilTile(dst0Index *ir.Value) *ir.Op {
	return b.Op(ttkernel.CeilTile, []*ir.Value{dst0Index})
}

// CheckDMADone appends tw::check_dma_done.
func (b *Builder) CheckDMADone() *ir.Op {
	return b.Op(ttkernel.CheckDMADone, []*ir.Value{})
}

// CheckDMAStart appends tw::check_dma_start.
func (b *Builder) CheckDMAStart(tag *ir.Value, count *ir.Value, bounds ...*ir.Value) *ir.Op {
	return b.Op(ttkernel.CheckDMAStart, append([]*ir.Value{tag, count}, bounds...))
}

// CheckDMAWait appends tw::check_dma_wait.
func (b *Builder) CheckDMAWait(tag *ir.Value, count *ir.Value, bounds ...*ir.Value) *ir.Op {
	return b.Op(ttkernel.CheckDMAWait, append([]*ir.Value{tag, count}, bounds...))
}

// ClampTile appends ttkernel.clamp_tile.
func (b *Builder) ClampTile(dstIndex *ir.Value, minParam *ir.Value, maxParam *ir.Value) *ir.Op {
	return b.Op(ttkernel.ClampTile, []*ir.Value{dstIndex, minParam, maxParam})
}

// ClampTileInit appends ttkernel.clamp_tile_init.
func (b *Builder) ClampTileInit() *ir.Op {
	return b.Op(ttkernel.ClampTileInit, []*ir.Value{})
}

// ClampTileInt32 appends ttkernel.clamp_tile_int32.
func (b *Builder) ClampTileInt32(dstIndex *ir.Value, minParam *ir.Value, maxParam *ir.Value) *ir.Op {
	return b.Op(ttkernel.ClampTileInt32, []*ir.Value{dstIndex, minParam, maxParam})
}

// CloseFabricConnections appends ttkernel.experimental.close_fabric_connections.
func (b *Builder) CloseFabricConnections(fabricConnectionManager *ir.Value) *ir.Op {
	return b.Op(ttkernel.CloseFabricConnections, []*ir.Value{fabricConnectionManager})
}

// CoarseLogTile appends tw::coarse_log_tile.
func (b *Builder) CoarseLogTile(tileIndex *ir.Value) *ir.Op {
	return b.Op(ttkernel.CoarseLogTile, []*ir.Value{tileIndex})
}

// CoarseLogTileInit appends tw::coarse_log_tile_init.
func (b *Builder) CoarseLogTileInit() *ir.Op {
	return b.Op(ttkernel.CoarseLogTileInit, []*ir.Value{})
}

// CoarseTanhTile appends tw::coarse_tanh_tile.
func (b *Builder) CoarseTanhTile(tileIndex *ir.Value) *ir.Op {
	return b.Op(ttkernel.CoarseTanhTile, []*ir.Value{tileIndex})
}

// CoarseTanhTileInit appends tw::coarse_tanh_tile_init.
func (b *Builder) CoarseTanhTileInit() *ir.Op {
	return b.Op(ttkernel.CoarseTanhTileInit, []*ir.Value{})
}

// CompletePack appends tw::complete_pack.
func (b *Builder) CompletePack(cb *ir.Value) *ir.Op {
	return b.Op(ttkernel.CompletePack, []*ir.Value{cb})
}

// CompleteSrcA appends tw::complete_srca.
func (b *Builder) CompleteSrcA(cb *ir.Value) *ir.Op {
	return b.Op(ttkernel.CompleteSrcA, []*ir.Value{cb})
}

// CompleteSrcB appends tw::complete_srcb.
func (b *Builder) CompleteSrcB(cb *ir.Value) *ir.Op {
	return b.Op(ttkernel.CompleteSrcB, []*ir.Value{cb})
}

// CompleteStrides appends tw::complete_strides.
func (b *Builder) CompleteStrides(tilize *ir.Value) *ir.Op {
	return b.Op(ttkernel.CompleteStrides, []*ir.Value{tilize})
}

// ComputeKernelHWStartup appends ttkernel.compute_kernel_hw_startup.
func (b *Builder) ComputeKernelHWStartup(icb0 *ir.Value, icb1 *ir.Value, ocb *ir.Value) *ir.Op {
	return b.Op(ttkernel.ComputeKernelHWStartup, []*ir.Value{icb0, icb1, ocb})
}

// ConvertLogicalXToTranslated appends ttkernel.experimental.convert_logical_x_to_translated.
func (b *Builder) ConvertLogicalXToTranslated(logicalX *ir.Value, result ir.Type) *ir.Value {
	return b.Op(ttkernel.ConvertLogicalXToTranslated, []*ir.Value{logicalX}, result).Result()
}

// ConvertLogicalYToTranslated appends ttkernel.experimental.convert_logical_y_to_translated.
func (b *Builder) ConvertLogicalYToTranslated(logicalY *ir.Value, result ir.Type) *ir.Value {
	return b.Op(ttkernel.ConvertLogicalYToTranslated, []*ir.Value{logicalY}, result).Result()
}

// CopyBlockMatmulPartials appends ttkernel.copy_block_matmul_partials.
func (b *Builder) CopyBlockMatmulPartials(cb *ir.Value, startTileIndex *ir.Value, startDstIndex *ir.Value, ntiles *ir.Value) *ir.Op {
	return b.Op(ttkernel.CopyBlockMatmulPartials, []*ir.Value{cb, startTileIndex, startDstIndex, ntiles})
}

// CopyDestValues appends ttkernel.copy_dest_values.
func (b *Builder) CopyDestValues(idstIn *ir.Value, idstOut *ir.Value, dataFormat ir.Attr) *ir.Op {
	op := b.Op(ttkernel.CopyDestValues, []*ir.Value{idstIn, idstOut})
	op.Attrs.Set("data_format", dataFormat)
	return op
}

// CopyDestValuesInit appends ttkernel.copy_dest_values_init.
func (b *Builder) CopyDestValuesInit() *ir.Op {
	return b.Op(ttkernel.CopyDestValuesInit, []*ir.Value{})
}

// CopyTile appends ttkernel.copy_tile.
func (b *Builder) CopyTile(cb0 *ir.Value, tileIndexCB *ir.Value, tileIndexDst *ir.Value) *ir.Op {
	return b.Op(ttkernel.CopyTile, []*ir.Value{cb0, tileIndexCB, tileIndexDst})
}

// CopyTileInit appends ttkernel.copy_tile_init.
func (b *Builder) CopyTileInit(cb0 *ir.Value) *ir.Op {
	return b.Op(ttkernel.CopyTileInit, []*ir.Value{cb0})
}

// CosTile appends ttkernel.cos_tile.
func (b *Builder) CosTile(tileIndex *ir.Value) *ir.Op {
	return b.Op(ttkernel.CosTile, []*ir.Value{tileIndex})
}

// CosTileInit appends ttkernel.cos_tile_init.
func (b *Builder) CosTileInit() *ir.Op {
	return b.Op(ttkernel.CosTileInit, []*ir.Value{})
}

// CreateFabricConnectionManager appends ttkernel.experimental.create_fabric_connection_manager.
func (b *Builder) CreateFabricConnectionManager() *ir.Value {
	return b.Op(ttkernel.CreateFabricConnectionManager, []*ir.Value{}, ttkernel.CreateFabricConnectionManager.Results[0].Types.Only).Result()
}

// DPrint appends ttkernel.dprint.
func (b *Builder) DPrint(fmt ir.Attr, argv ...*ir.Value) *ir.Op {
	op := b.Op(ttkernel.DPrint, append([]*ir.Value{}, argv...))
	op.Attrs.Set("fmt", fmt)
	return op
}

// DivBinaryTile appends ttkernel.div_binary_tile.
func (b *Builder) DivBinaryTile(dst0Index *ir.Value, dst1Index *ir.Value, odstIndex *ir.Value) *ir.Op {
	return b.Op(ttkernel.DivBinaryTile, []*ir.Value{dst0Index, dst1Index, odstIndex})
}

// DivBinaryTileInit appends ttkernel.div_binary_tile_init.
func (b *Builder) DivBinaryTileInit() *ir.Op {
	return b.Op(ttkernel.DivBinaryTileInit, []*ir.Value{})
}

// DivUnaryTile appends ttkernel.div_unary_tile.
func (b *Builder) DivUnaryTile(dst0Index *ir.Value, param *ir.Value) *ir.Op {
	return b.Op(ttkernel.DivUnaryTile, []*ir.Value{dst0Index, param})
}

// EqBinaryTile appends ttkernel.eq_binary_tile.
func (b *Builder) EqBinaryTile(dst0Index *ir.Value, dst1Index *ir.Value, odstIndex *ir.Value) *ir.Op {
	return b.Op(ttkernel.EqBinaryTile, []*ir.Value{dst0Index, dst1Index, odstIndex})
}

// EqBinaryTileInit appends ttkernel.eq_binary_tile_init.
func (b *Builder) EqBinaryTileInit() *ir.Op {
	return b.Op(ttkernel.EqBinaryTileInit, []*ir.Value{})
}

// EqIntTile appends tw::eq_int_tile.
func (b *Builder) EqIntTile(dst0Index *ir.Value, dst1Index *ir.Value, odstIndex *ir.Value) *ir.Op {
	return b.Op(ttkernel.EqIntTile, []*ir.Value{dst0Index, dst1Index, odstIndex})
}

// EqzTile appends ttkernel.eqz_tile.
func (b *Builder) EqzTile(dst0Index *ir.Value) *ir.Op {
	return b.Op(ttkernel.EqzTile, []*ir.Value{dst0Index})
}

// EqzTileInit appends ttkernel.eqz_tile_init.
func (b *Builder) EqzTileInit() *ir.Op {
	return b.Op(ttkernel.EqzTileInit, []*ir.Value{})
}

// EqzTileInt32 appends ttkernel.eqz_tile_int32.
func (b *Builder) EqzTileInt32(dst0Index *ir.Value) *ir.Op {
	return b.Op(ttkernel.EqzTileInt32, []*ir.Value{dst0Index})
}

// ErfTile appends ttkernel.erf_tile.
func (b *Builder) ErfTile(tileIndex *ir.Value) *ir.Op {
	return b.Op(ttkernel.ErfTile, []*ir.Value{tileIndex})
}

// ErfTileInit appends ttkernel.erf_tile_init.
func (b *Builder) ErfTileInit() *ir.Op {
	return b.Op(ttkernel.ErfTileInit, []*ir.Value{})
}

// ErfcTile appends ttkernel.erfc_tile.
func (b *Builder) ErfcTile(tileIndex *ir.Value) *ir.Op {
	return b.Op(ttkernel.ErfcTile, []*ir.Value{tileIndex})
}

// ErfcTileInit appends ttkernel.erfc_tile_init.
func (b *Builder) ErfcTileInit() *ir.Op {
	return b.Op(ttkernel.ErfcTileInit, []*ir.Value{})
}

// Exp2Tile appends ttkernel.exp2_tile.
func (b *Builder) Exp2Tile(tileIndex *ir.Value) *ir.Op {
	return b.Op(ttkernel.Exp2Tile, []*ir.Value{tileIndex})
}

// Exp2TileInit appends ttkernel.exp2_tile_init.
func (b *Builder) Exp2TileInit() *ir.Op {
	return b.Op(ttkernel.Exp2TileInit, []*ir.Value{})
}

// ExpTile appends ttkernel.exp_tile.
func (b *Builder) ExpTile(tileIndex *ir.Value) *ir.Op {
	return b.Op(ttkernel.ExpTile, []*ir.Value{tileIndex})
}

// ExpTileInit appends ttkernel.exp_tile_init.
func (b *Builder) ExpTileInit() *ir.Op {
	return b.Op(ttkernel.ExpTileInit, []*ir.Value{})
}

// ExperimentalMatmulBlock appends ttkernel.experimental.matmul_block.
func (b *Builder) ExperimentalMatmulBlock(in0CBID *ir.Value, in1CBID *ir.Value, in0TileIdx *ir.Value, in1TileIdx *ir.Value, dstTileIdx *ir.Value, transpose *ir.Value, ctDim *ir.Value, rtDim *ir.Value, ktDim *ir.Value, in1KStride *ir.Value) *ir.Op {
	return b.Op(ttkernel.ExperimentalMatmulBlock, []*ir.Value{in0CBID, in1CBID, in0TileIdx, in1TileIdx, dstTileIdx, transpose, ctDim, rtDim, ktDim, in1KStride})
}

// ExperimentalTilizeBlock appends ttkernel.experimental.tilize_block.
func (b *Builder) ExperimentalTilizeBlock(cbIn *ir.Value, cbOut *ir.Value, blockR *ir.Value, blockC *ir.Value) *ir.Op {
	return b.Op(ttkernel.ExperimentalTilizeBlock, []*ir.Value{cbIn, cbOut, blockR, blockC})
}

// ExperimentalUntilizeBlock appends ttkernel.experimental.untilize_block.
func (b *Builder) ExperimentalUntilizeBlock(cbIn *ir.Value, cbOut *ir.Value, blockR *ir.Value, blockC *ir.Value) *ir.Op {
	return b.Op(ttkernel.ExperimentalUntilizeBlock, []*ir.Value{cbIn, cbOut, blockR, blockC})
}

// Expm1Tile appends ttkernel.expm1_tile.
func (b *Builder) Expm1Tile(tileIndex *ir.Value) *ir.Op {
	return b.Op(ttkernel.Expm1Tile, []*ir.Value{tileIndex})
}

// Expm1TileInit appends ttkernel.expm1_tile_init.
func (b *Builder) Expm1TileInit() *ir.Op {
	return b.Op(ttkernel.Expm1TileInit, []*ir.Value{})
}

// FabricFastWriteAnyLen appends ttkernel.experimental.fabric_fast_write_any_len.
func (b *Builder) FabricFastWriteAnyLen(fabricConnectionManager *ir.Value, dstMeshID *ir.Value, dstDevID *ir.Value, dstAddr *ir.Value, srcAddr *ir.Value, lenBytes *ir.Value) *ir.Op {
	return b.Op(ttkernel.FabricFastWriteAnyLen, []*ir.Value{fabricConnectionManager, dstMeshID, dstDevID, dstAddr, srcAddr, lenBytes})
}

// FabricMcastFastWriteAnyLen appends ttkernel.experimental.fabric_mcast_fast_write_any_len.
func (b *Builder) FabricMcastFastWriteAnyLen(fabricConnectionManager *ir.Value, dstMeshID *ir.Value, dstDevIDStart *ir.Value, dstDevIDEnd *ir.Value, dstAddr *ir.Value, srcAddr *ir.Value, lenBytes *ir.Value) *ir.Op {
	return b.Op(ttkernel.FabricMcastFastWriteAnyLen, []*ir.Value{fabricConnectionManager, dstMeshID, dstDevIDStart, dstDevIDEnd, dstAddr, srcAddr, lenBytes})
}

// FabricMcastSemInc appends ttkernel.experimental.fabric_mcast_sem_inc.
func (b *Builder) FabricMcastSemInc(fabricConnectionManager *ir.Value, dstMeshID *ir.Value, dstDevIDStart *ir.Value, dstDevIDEnd *ir.Value, semaphoreAddr *ir.Value, incr *ir.Value) *ir.Op {
	return b.Op(ttkernel.FabricMcastSemInc, []*ir.Value{fabricConnectionManager, dstMeshID, dstDevIDStart, dstDevIDEnd, semaphoreAddr, incr})
}

// FabricSemInc appends ttkernel.experimental.fabric_sem_inc.
func (b *Builder) FabricSemInc(fabricConnectionManager *ir.Value, dstMeshID *ir.Value, dstDevID *ir.Value, semaphoreAddr *ir.Value, incr *ir.Value) *ir.Op {
	return b.Op(ttkernel.FabricSemInc, []*ir.Value{fabricConnectionManager, dstMeshID, dstDevID, semaphoreAddr, incr})
}

// FillArangeTile appends ttkernel.experimental.fill_arange_tile.
func (b *Builder) FillArangeTile(cb *ir.Value) *ir.Op {
	return b.Op(ttkernel.FillArangeTile, []*ir.Value{cb})
}

// FillTile appends ttkernel.fill_tile.
func (b *Builder) FillTile(dstIndex *ir.Value, value *ir.Value) *ir.Op {
	return b.Op(ttkernel.FillTile, []*ir.Value{dstIndex, value})
}

// FillTileInit appends ttkernel.fill_tile_init.
func (b *Builder) FillTileInit() *ir.Op {
	return b.Op(ttkernel.FillTileInit, []*ir.Value{})
}

// FillTileInt appends ttkernel.fill_tile_int.
func (b *Builder) FillTileInt(dstIndex *ir.Value, value *ir.Value) *ir.Op {
	return b.Op(ttkernel.FillTileInt, []*ir.Value{dstIndex, value})
}

// Float32Greater appends ttkernel.float32_greater.
func (b *Builder) Float32Greater(f32A *ir.Value, f32B *ir.Value) *ir.Value {
	return b.Op(ttkernel.Float32Greater, []*ir.Value{f32A, f32B}, ttkernel.Float32Greater.Results[0].Types.Only).Result()
}

// FloorTile appends ttkernel.floor_tile.
func (b *Builder) FloorTile(dst0Index *ir.Value) *ir.Op {
	return b.Op(ttkernel.FloorTile, []*ir.Value{dst0Index})
}

// FracTile appends ttkernel.frac_tile.
func (b *Builder) FracTile(tileIndex *ir.Value) *ir.Op {
	return b.Op(ttkernel.FracTile, []*ir.Value{tileIndex})
}

// GeBinaryTile appends ttkernel.ge_binary_tile.
func (b *Builder) GeBinaryTile(dst0Index *ir.Value, dst1Index *ir.Value, odstIndex *ir.Value) *ir.Op {
	return b.Op(ttkernel.GeBinaryTile, []*ir.Value{dst0Index, dst1Index, odstIndex})
}

// GeBinaryTileInit appends ttkernel.ge_binary_tile_init.
func (b *Builder) GeBinaryTileInit() *ir.Op {
	return b.Op(ttkernel.GeBinaryTileInit, []*ir.Value{})
}

// GeIntTile appends tw::ge_int_tile.
func (b *Builder) GeIntTile(dst0Index *ir.Value, dst1Index *ir.Value, odstIndex *ir.Value) *ir.Op {
	return b.Op(ttkernel.GeIntTile, []*ir.Value{dst0Index, dst1Index, odstIndex})
}

// GeluTile appends ttkernel.gelu_tile.
func (b *Builder) GeluTile(tileIndex *ir.Value) *ir.Op {
	return b.Op(ttkernel.GeluTile, []*ir.Value{tileIndex})
}

// GeluTileInit appends ttkernel.gelu_tile_init.
func (b *Builder) GeluTileInit() *ir.Op {
	return b.Op(ttkernel.GeluTileInit, []*ir.Value{})
}

// GetArgVal appends ttkernel.get_arg_val.
func (b *Builder) GetArgVal(argIndex *ir.Value, result ir.Type) *ir.Value {
	return b.Op(ttkernel.GetArgVal, []*ir.Value{argIndex}, result).Result()
}

// GetCommonArgVal appends ttkernel.get_common_arg_val.
func (b *Builder) GetCommonArgVal(argIndex *ir.Value, result ir.Type) *ir.Value {
	return b.Op(ttkernel.GetCommonArgVal, []*ir.Value{argIndex}, result).Result()
}

// GetCompileTimeArgVal appends ttkernel.get_compile_time_arg_val.
func (b *Builder) GetCompileTimeArgVal(argIndex ir.Attr, result ir.Type) *ir.Value {
	op := b.Op(ttkernel.GetCompileTimeArgVal, []*ir.Value{}, result)
	op.Attrs.Set("arg_index", argIndex)
	return op.Result()
}

// GetDataformat appends ttkernel.get_dataformat.
func (b *Builder) GetDataformat(cb *ir.Value) *ir.Value {
	return b.Op(ttkernel.GetDataformat, []*ir.Value{cb}, ttkernel.GetDataformat.Results[0].Types.Only).Result()
}

// GetDeviceIDFromLogicalMeshPosition appends ttkernel.experimental.get_device_id_from_logical_mesh_position.
func (b *Builder) GetDeviceIDFromLogicalMeshPosition(fcm *ir.Value, positionIndices ...*ir.Value) *ir.Value {
	return b.Op(ttkernel.GetDeviceIDFromLogicalMeshPosition, append([]*ir.Value{fcm}, positionIndices...), ttkernel.GetDeviceIDFromLogicalMeshPosition.Results[0].Types.Only).Result()
}

// GetMyDeviceID appends ttkernel.experimental.get_my_device_id.
func (b *Builder) GetMyDeviceID() *ir.Value {
	return b.Op(ttkernel.GetMyDeviceID, []*ir.Value{}, ttkernel.GetMyDeviceID.Results[0].Types.Only).Result()
}

// GetMyLogicalMeshPosition appends ttkernel.experimental.get_my_logical_mesh_position.
func (b *Builder) GetMyLogicalMeshPosition(fcm *ir.Value, dim ir.Attr) *ir.Value {
	op := b.Op(ttkernel.GetMyLogicalMeshPosition, []*ir.Value{fcm}, ttkernel.GetMyLogicalMeshPosition.Results[0].Types.Only)
	op.Attrs.Set("dim", dim)
	return op.Result()
}

// GetNoCAddr appends ttkernel.get_noc_addr.
func (b *Builder) GetNoCAddr(x *ir.Value, y *ir.Value, l1Address *ir.Value) *ir.Value {
	return b.Op(ttkernel.GetNoCAddr, []*ir.Value{x, y, l1Address, b.noc()}, ttkernel.GetNoCAddr.Results[0].Types.Only).Result()
}

// GetNoCAddrFromBankID appends ttkernel.get_noc_addr_from_bank_id.
func (b *Builder) GetNoCAddrFromBankID(bankID *ir.Value, bankAddressOffset *ir.Value) *ir.Value {
	return b.Op(ttkernel.GetNoCAddrFromBankID, []*ir.Value{bankID, bankAddressOffset}, ttkernel.GetNoCAddrFromBankID.Results[0].Types.Only).Result()
}

// GetNoCMulticastAddr appends ttkernel.get_noc_multicast_addr.
func (b *Builder) GetNoCMulticastAddr(nocXStart *ir.Value, nocYStart *ir.Value, nocXEnd *ir.Value, nocYEnd *ir.Value, addr *ir.Value) *ir.Value {
	return b.Op(ttkernel.GetNoCMulticastAddr, []*ir.Value{nocXStart, nocYStart, nocXEnd, nocYEnd, addr, b.noc()}, ttkernel.GetNoCMulticastAddr.Results[0].Types.Only).Result()
}

// GetReadPtr appends ttkernel.get_read_ptr.
func (b *Builder) GetReadPtr(cb *ir.Value) *ir.Value {
	return b.Op(ttkernel.GetReadPtr, []*ir.Value{cb}, ttkernel.GetReadPtr.Results[0].Types.Only).Result()
}

// GetSemaphore appends ttkernel.get_semaphore.
func (b *Builder) GetSemaphore(semaphore *ir.Value) *ir.Value {
	return b.Op(ttkernel.GetSemaphore, []*ir.Value{semaphore}, ttkernel.GetSemaphore.Results[0].Types.Only).Result()
}

// GetTileSize appends ttkernel.get_tile_size.
func (b *Builder) GetTileSize(cb *ir.Value) *ir.Value {
	return b.Op(ttkernel.GetTileSize, []*ir.Value{cb}, ttkernel.GetTileSize.Results[0].Types.Only).Result()
}

// GetWritePtr appends ttkernel.get_write_ptr.
func (b *Builder) GetWritePtr(cb *ir.Value) *ir.Value {
	return b.Op(ttkernel.GetWritePtr, []*ir.Value{cb}, ttkernel.GetWritePtr.Results[0].Types.Only).Result()
}

// GezTile appends ttkernel.gez_tile.
func (b *Builder) GezTile(dst0Index *ir.Value) *ir.Op {
	return b.Op(ttkernel.GezTile, []*ir.Value{dst0Index})
}

// GezTileInit appends ttkernel.gez_tile_init.
func (b *Builder) GezTileInit() *ir.Op {
	return b.Op(ttkernel.GezTileInit, []*ir.Value{})
}

// GezTileInt32 appends ttkernel.gez_tile_int32.
func (b *Builder) GezTileInt32(dst0Index *ir.Value) *ir.Op {
	return b.Op(ttkernel.GezTileInt32, []*ir.Value{dst0Index})
}

// GtBinaryTile appends ttkernel.gt_binary_tile.
func (b *Builder) GtBinaryTile(dst0Index *ir.Value, dst1Index *ir.Value, odstIndex *ir.Value) *ir.Op {
	return b.Op(ttkernel.GtBinaryTile, []*ir.Value{dst0Index, dst1Index, odstIndex})
}

// GtBinaryTileInit appends ttkernel.gt_binary_tile_init.
func (b *Builder) GtBinaryTileInit() *ir.Op {
	return b.Op(ttkernel.GtBinaryTileInit, []*ir.Value{})
}

// GtIntTile appends tw::gt_int_tile.
func (b *Builder) GtIntTile(dst0Index *ir.Value, dst1Index *ir.Value, odstIndex *ir.Value) *ir.Op {
	return b.Op(ttkernel.GtIntTile, []*ir.Value{dst0Index, dst1Index, odstIndex})
}

// GtzTile appends ttkernel.gtz_tile.
func (b *Builder) GtzTile(dst0Index *ir.Value) *ir.Op {
	return b.Op(ttkernel.GtzTile, []*ir.Value{dst0Index})
}

// GtzTileInit appends ttkernel.gtz_tile_init.
func (b *Builder) GtzTileInit() *ir.Op {
	return b.Op(ttkernel.GtzTileInit, []*ir.Value{})
}

// GtzTileInt32 appends ttkernel.gtz_tile_int32.
func (b *Builder) GtzTileInt32(dst0Index *ir.Value) *ir.Op {
	return b.Op(ttkernel.GtzTileInt32, []*ir.Value{dst0Index})
}

// Guard appends tw::guard.
func (b *Builder) Guard(value *ir.Value, least *ir.Value, most *ir.Value, alarm *ir.Value) *ir.Value {
	return b.Op(ttkernel.Guard, []*ir.Value{value, least, most, alarm}, ttkernel.Guard.Results[0].Types.Only).Result()
}

// HardsigmoidTile appends ttkernel.hardsigmoid_tile.
func (b *Builder) HardsigmoidTile(tileIndex *ir.Value) *ir.Op {
	return b.Op(ttkernel.HardsigmoidTile, []*ir.Value{tileIndex})
}

// HardsigmoidTileInit appends ttkernel.hardsigmoid_tile_init.
func (b *Builder) HardsigmoidTileInit() *ir.Op {
	return b.Op(ttkernel.HardsigmoidTileInit, []*ir.Value{})
}

// InitSFPU appends ttkernel.init_sfpu.
func (b *Builder) InitSFPU(icb *ir.Value, ocb *ir.Value) *ir.Op {
	return b.Op(ttkernel.InitSFPU, []*ir.Value{icb, ocb})
}

// LeBinaryTile appends ttkernel.le_binary_tile.
func (b *Builder) LeBinaryTile(dst0Index *ir.Value, dst1Index *ir.Value, odstIndex *ir.Value) *ir.Op {
	return b.Op(ttkernel.LeBinaryTile, []*ir.Value{dst0Index, dst1Index, odstIndex})
}

// LeBinaryTileInit appends ttkernel.le_binary_tile_init.
func (b *Builder) LeBinaryTileInit() *ir.Op {
	return b.Op(ttkernel.LeBinaryTileInit, []*ir.Value{})
}

// LeIntTile appends tw::le_int_tile.
func (b *Builder) LeIntTile(dst0Index *ir.Value, dst1Index *ir.Value, odstIndex *ir.Value) *ir.Op {
	return b.Op(ttkernel.LeIntTile, []*ir.Value{dst0Index, dst1Index, odstIndex})
}

// LeakyReluTile appends tw::leaky_relu_tile.
func (b *Builder) LeakyReluTile(tileIndex *ir.Value, slope *ir.Value) *ir.Op {
	return b.Op(ttkernel.LeakyReluTile, []*ir.Value{tileIndex, slope})
}

// LezTile appends ttkernel.lez_tile.
func (b *Builder) LezTile(dst0Index *ir.Value) *ir.Op {
	return b.Op(ttkernel.LezTile, []*ir.Value{dst0Index})
}

// LezTileInit appends ttkernel.lez_tile_init.
func (b *Builder) LezTileInit() *ir.Op {
	return b.Op(ttkernel.LezTileInit, []*ir.Value{})
}

// LezTileInt32 appends ttkernel.lez_tile_int32.
func (b *Builder) LezTileInt32(dst0Index *ir.Value) *ir.Op {
	return b.Op(ttkernel.LezTileInt32, []*ir.Value{dst0Index})
}

// LoadFromL1 appends ttkernel.load_from_l1.
func (b *Builder) LoadFromL1(l1Ptr *ir.Value, offset *ir.Value, result ir.Type) *ir.Value {
	return b.Op(ttkernel.LoadFromL1, []*ir.Value{l1Ptr, offset}, result).Result()
}

// Log1pTile appends ttkernel.log1p_tile.
func (b *Builder) Log1pTile(tileIndex *ir.Value) *ir.Op {
	return b.Op(ttkernel.Log1pTile, []*ir.Value{tileIndex})
}

// Log1pTileInit appends ttkernel.log1p_tile_init.
func (b *Builder) Log1pTileInit() *ir.Op {
	return b.Op(ttkernel.Log1pTileInit, []*ir.Value{})
}

// Log2Tile appends tw::log2_tile.
func (b *Builder) Log2Tile(tileIndex *ir.Value) *ir.Op {
	return b.Op(ttkernel.Log2Tile, []*ir.Value{tileIndex})
}

// LogTile appends ttkernel.log_tile.
func (b *Builder) LogTile(tileIndex *ir.Value) *ir.Op {
	return b.Op(ttkernel.LogTile, []*ir.Value{tileIndex})
}

// LogTileInit appends ttkernel.log_tile_init.
func (b *Builder) LogTileInit() *ir.Op {
	return b.Op(ttkernel.LogTileInit, []*ir.Value{})
}

// LogicalNotTile appends ttkernel.logical_not_tile.
func (b *Builder) LogicalNotTile(dst0Index *ir.Value, dtype ir.Attr) *ir.Op {
	op := b.Op(ttkernel.LogicalNotTile, []*ir.Value{dst0Index})
	op.Attrs.Set("dtype", dtype)
	return op
}

// LogicalNotTileInit appends ttkernel.logical_not_tile_init.
func (b *Builder) LogicalNotTileInit() *ir.Op {
	return b.Op(ttkernel.LogicalNotTileInit, []*ir.Value{})
}

// LtBinaryTile appends ttkernel.lt_binary_tile.
func (b *Builder) LtBinaryTile(dst0Index *ir.Value, dst1Index *ir.Value, odstIndex *ir.Value) *ir.Op {
	return b.Op(ttkernel.LtBinaryTile, []*ir.Value{dst0Index, dst1Index, odstIndex})
}

// LtBinaryTileInit appends ttkernel.lt_binary_tile_init.
func (b *Builder) LtBinaryTileInit() *ir.Op {
	return b.Op(ttkernel.LtBinaryTileInit, []*ir.Value{})
}

// LtIntTile appends tw::lt_int_tile.
func (b *Builder) LtIntTile(dst0Index *ir.Value, dst1Index *ir.Value, odstIndex *ir.Value) *ir.Op {
	return b.Op(ttkernel.LtIntTile, []*ir.Value{dst0Index, dst1Index, odstIndex})
}

// LtzTile appends ttkernel.ltz_tile.
func (b *Builder) LtzTile(dst0Index *ir.Value) *ir.Op {
	return b.Op(ttkernel.LtzTile, []*ir.Value{dst0Index})
}

// LtzTileInit appends ttkernel.ltz_tile_init.
func (b *Builder) LtzTileInit() *ir.Op {
	return b.Op(ttkernel.LtzTileInit, []*ir.Value{})
}

// LtzTileInt32 appends ttkernel.ltz_tile_int32.
func (b *Builder) LtzTileInt32(dst0Index *ir.Value) *ir.Op {
	return b.Op(ttkernel.LtzTileInt32, []*ir.Value{dst0Index})
}

// MMBlockInit appends ttkernel.mm_block_init.
func (b *Builder) MMBlockInit(in0CB *ir.Value, in1CB *ir.Value, outCB *ir.Value, transpose *ir.Value, ctDim *ir.Value, rtDim *ir.Value, ktDim *ir.Value) *ir.Op {
	return b.Op(ttkernel.MMBlockInit, []*ir.Value{in0CB, in1CB, outCB, transpose, ctDim, rtDim, ktDim})
}

// MMBlockInitShort appends ttkernel.mm_block_init_short.
func (b *Builder) MMBlockInitShort(in0CB *ir.Value, in1CB *ir.Value, transpose *ir.Value, ctDim *ir.Value, rtDim *ir.Value, ktDim *ir.Value) *ir.Op {
	return b.Op(ttkernel.MMBlockInitShort, []*ir.Value{in0CB, in1CB, transpose, ctDim, rtDim, ktDim})
}

// MMInit appends ttkernel.mm_init.
func (b *Builder) MMInit(in0CB *ir.Value, in1CB *ir.Value, outCB *ir.Value, transpose *ir.Value) *ir.Op {
	return b.Op(ttkernel.MMInit, []*ir.Value{in0CB, in1CB, outCB, transpose})
}

// MMInitShort appends ttkernel.mm_init_short.
func (b *Builder) MMInitShort(in0CB *ir.Value, in1CB *ir.Value, transpose *ir.Value) *ir.Op {
	return b.Op(ttkernel.MMInitShort, []*ir.Value{in0CB, in1CB, transpose})
}

// MatmulBlock appends ttkernel.matmul_block.
func (b *Builder) MatmulBlock(in0CBID *ir.Value, in1CBID *ir.Value, in0TileIdx *ir.Value, in1TileIdx *ir.Value, dstTileIdx *ir.Value, transpose *ir.Value, ctDim *ir.Value, rtDim *ir.Value, ktDim *ir.Value) *ir.Op {
	return b.Op(ttkernel.MatmulBlock, []*ir.Value{in0CBID, in1CBID, in0TileIdx, in1TileIdx, dstTileIdx, transpose, ctDim, rtDim, ktDim})
}

// MatmulTiles appends ttkernel.matmul_tiles.
func (b *Builder) MatmulTiles(in0CBID *ir.Value, in1CBID *ir.Value, in0TileIdx *ir.Value, in1TileIdx *ir.Value, dstTileIdx *ir.Value) *ir.Op {
	return b.Op(ttkernel.MatmulTiles, []*ir.Value{in0CBID, in1CBID, in0TileIdx, in1TileIdx, dstTileIdx})
}

// MaxReduceTileWithIndices appends tw::max_reduce_tile_with_indices.
func (b *Builder) MaxReduceTileWithIndices(idst *ir.Value, idstIdx *ir.Value, chunk *ir.Value) *ir.Op {
	return b.Op(ttkernel.MaxReduceTileWithIndices, []*ir.Value{idst, idstIdx, chunk})
}

// MaxReduceWithIndices appends ttkernel.max_reduce_with_indices.
func (b *Builder) MaxReduceWithIndices(idst *ir.Value, idstIdx *ir.Value, chunk *ir.Value) *ir.Op {
	return b.Op(ttkernel.MaxReduceWithIndices, []*ir.Value{idst, idstIdx, chunk})
}

// MaxReduceWithIndicesInit appends ttkernel.max_reduce_with_indices_init.
func (b *Builder) MaxReduceWithIndicesInit() *ir.Op {
	return b.Op(ttkernel.MaxReduceWithIndicesInit, []*ir.Value{})
}

// MaxUnaryTile appends tw::max_unary_tile.
func (b *Builder) MaxUnaryTile(tileIndex *ir.Value, param *ir.Value) *ir.Op {
	return b.Op(ttkernel.MaxUnaryTile, []*ir.Value{tileIndex, param})
}

// MemZerosBase appends ttkernel.mem_zeros_base.
func (b *Builder) MemZerosBase() *ir.Value {
	return b.Op(ttkernel.MemZerosBase, []*ir.Value{}, ttkernel.MemZerosBase.Results[0].Types.Only).Result()
}

// MemZerosSize appends ttkernel.mem_zeros_size.
func (b *Builder) MemZerosSize() *ir.Value {
	return b.Op(ttkernel.MemZerosSize, []*ir.Value{}, ttkernel.MemZerosSize.Results[0].Types.Only).Result()
}

// MinUnaryTile appends tw::min_unary_tile.
func (b *Builder) MinUnaryTile(tileIndex *ir.Value, param *ir.Value) *ir.Op {
	return b.Op(ttkernel.MinUnaryTile, []*ir.Value{tileIndex, param})
}

// MulBinaryTile appends ttkernel.mul_binary_tile.
func (b *Builder) MulBinaryTile(dst0Index *ir.Value, dst1Index *ir.Value, odstIndex *ir.Value) *ir.Op {
	return b.Op(ttkernel.MulBinaryTile, []*ir.Value{dst0Index, dst1Index, odstIndex})
}

// MulBinaryTileInit appends ttkernel.mul_binary_tile_init.
func (b *Builder) MulBinaryTileInit() *ir.Op {
	return b.Op(ttkernel.MulBinaryTileInit, []*ir.Value{})
}

// MulIntTile appends ttkernel.mul_int_tile.
func (b *Builder) MulIntTile(dst0Index *ir.Value, dst1Index *ir.Value, odstIndex *ir.Value, dtype ir.Attr) *ir.Op {
	op := b.Op(ttkernel.MulIntTile, []*ir.Value{dst0Index, dst1Index, odstIndex})
	op.Attrs.Set("dtype", dtype)
	return op
}

// MulIntTileInit appends ttkernel.mul_int_tile_init.
func (b *Builder) MulIntTileInit(dtype ir.Attr) *ir.Op {
	op := b.Op(ttkernel.MulIntTileInit, []*ir.Value{})
	op.Attrs.Set("dtype", dtype)
	return op
}

// MulTiles appends ttkernel.mul_tiles.
func (b *Builder) MulTiles(in0CB *ir.Value, in1CB *ir.Value, in0TileIndex *ir.Value, in1TileIndex *ir.Value, dstIndex *ir.Value) *ir.Op {
	return b.Op(ttkernel.MulTiles, []*ir.Value{in0CB, in1CB, in0TileIndex, in1TileIndex, dstIndex})
}

// MulTilesInit appends ttkernel.mul_tiles_init.
func (b *Builder) MulTilesInit(in0CB *ir.Value, in1CB *ir.Value) *ir.Op {
	return b.Op(ttkernel.MulTilesInit, []*ir.Value{in0CB, in1CB})
}

// MulUnaryTile appends ttkernel.mul_unary_tile.
func (b *Builder) MulUnaryTile(dst0Index *ir.Value, param *ir.Value) *ir.Op {
	return b.Op(ttkernel.MulUnaryTile, []*ir.Value{dst0Index, param})
}

// MyLogicalX appends ttkernel.my_logical_x_.
func (b *Builder) MyLogicalX() *ir.Value {
	return b.Op(ttkernel.MyLogicalX, []*ir.Value{}, ttkernel.MyLogicalX.Results[0].Types.Only).Result()
}

// MyLogicalY appends ttkernel.my_logical_y_.
func (b *Builder) MyLogicalY() *ir.Value {
	return b.Op(ttkernel.MyLogicalY, []*ir.Value{}, ttkernel.MyLogicalY.Results[0].Types.Only).Result()
}

// MyX appends ttkernel.my_x.
func (b *Builder) MyX() *ir.Value {
	return b.Op(ttkernel.MyX, []*ir.Value{b.noc()}, ttkernel.MyX.Results[0].Types.Only).Result()
}

// MyY appends ttkernel.my_y.
func (b *Builder) MyY() *ir.Value {
	return b.Op(ttkernel.MyY, []*ir.Value{b.noc()}, ttkernel.MyY.Results[0].Types.Only).Result()
}

// NeBinaryTile appends ttkernel.ne_binary_tile.
func (b *Builder) NeBinaryTile(dst0Index *ir.Value, dst1Index *ir.Value, odstIndex *ir.Value) *ir.Op {
	return b.Op(ttkernel.NeBinaryTile, []*ir.Value{dst0Index, dst1Index, odstIndex})
}

// NeBinaryTileInit appends ttkernel.ne_binary_tile_init.
func (b *Builder) NeBinaryTileInit() *ir.Op {
	return b.Op(ttkernel.NeBinaryTileInit, []*ir.Value{})
}

// NeIntTile appends tw::ne_int_tile.
func (b *Builder) NeIntTile(dst0Index *ir.Value, dst1Index *ir.Value, odstIndex *ir.Value) *ir.Op {
	return b.Op(ttkernel.NeIntTile, []*ir.Value{dst0Index, dst1Index, odstIndex})
}

// NegativeTile appends ttkernel.negative_tile.
func (b *Builder) NegativeTile(tileIndex *ir.Value) *ir.Op {
	return b.Op(ttkernel.NegativeTile, []*ir.Value{tileIndex})
}

// NegativeTileInit appends ttkernel.negative_tile_init.
func (b *Builder) NegativeTileInit() *ir.Op {
	return b.Op(ttkernel.NegativeTileInit, []*ir.Value{})
}

// NegativeTileInt32 appends ttkernel.negative_tile_int32.
func (b *Builder) NegativeTileInt32(dst0Index *ir.Value) *ir.Op {
	return b.Op(ttkernel.NegativeTileInt32, []*ir.Value{dst0Index})
}

// NezTile appends ttkernel.nez_tile.
func (b *Builder) NezTile(dst0Index *ir.Value) *ir.Op {
	return b.Op(ttkernel.NezTile, []*ir.Value{dst0Index})
}

// NezTileInit appends ttkernel.nez_tile_init.
func (b *Builder) NezTileInit() *ir.Op {
	return b.Op(ttkernel.NezTileInit, []*ir.Value{})
}

// NezTileInt32 appends ttkernel.nez_tile_int32.
func (b *Builder) NezTileInt32(dst0Index *ir.Value) *ir.Op {
	return b.Op(ttkernel.NezTileInt32, []*ir.Value{dst0Index})
}

// NoCAsyncAtomicBarrier appends ttkernel.noc_async_atomic_barrier.
func (b *Builder) NoCAsyncAtomicBarrier() *ir.Op {
	return b.Op(ttkernel.NoCAsyncAtomicBarrier, []*ir.Value{b.noc()})
}

// NoCAsyncRead appends ttkernel.noc_async_read.
func (b *Builder) NoCAsyncRead(coreX *ir.Value, coreY *ir.Value, bank *ir.Value, address *ir.Value, dstLocalL1Addr *ir.Value, size *ir.Value) *ir.Op {
	return b.Op(ttkernel.NoCAsyncRead, []*ir.Value{coreX, coreY, bank, address, dstLocalL1Addr, size, b.noc()})
}

// NoCAsyncReadBarrier appends ttkernel.noc_async_read_barrier.
func (b *Builder) NoCAsyncReadBarrier() *ir.Op {
	return b.Op(ttkernel.NoCAsyncReadBarrier, []*ir.Value{b.noc()})
}

// NoCAsyncReadBarrierWithTrID appends ttkernel.noc_async_read_barrier_with_trid.
func (b *Builder) NoCAsyncReadBarrierWithTrID(trid *ir.Value) *ir.Op {
	return b.Op(ttkernel.NoCAsyncReadBarrierWithTrID, []*ir.Value{trid, b.noc()})
}

// NoCAsyncReadOnePacketSetState appends ttkernel.noc_async_read_one_packet_set_state.
func (b *Builder) NoCAsyncReadOnePacketSetState(coreX *ir.Value, coreY *ir.Value, bank *ir.Value, address *ir.Value, size *ir.Value) *ir.Op {
	return b.Op(ttkernel.NoCAsyncReadOnePacketSetState, []*ir.Value{coreX, coreY, bank, address, size, b.noc()})
}

// NoCAsyncReadOnePacketWithState appends ttkernel.noc_async_read_one_packet_with_state.
func (b *Builder) NoCAsyncReadOnePacketWithState(coreX *ir.Value, coreY *ir.Value, bank *ir.Value, address *ir.Value, dstLocalL1Addr *ir.Value, size *ir.Value) *ir.Op {
	return b.Op(ttkernel.NoCAsyncReadOnePacketWithState, []*ir.Value{coreX, coreY, bank, address, dstLocalL1Addr, size, b.noc()})
}

// NoCAsyncReadTile appends ttkernel.noc_async_read_tile.
func (b *Builder) NoCAsyncReadTile(id *ir.Value, addrGenStruct *ir.Value, dstLocalL1Addr *ir.Value) *ir.Op {
	return b.Op(ttkernel.NoCAsyncReadTile, []*ir.Value{id, addrGenStruct, dstLocalL1Addr, b.noc()})
}

// NoCAsyncWrite appends ttkernel.noc_async_write.
func (b *Builder) NoCAsyncWrite(srcLocalL1Addr *ir.Value, coreX *ir.Value, coreY *ir.Value, bank *ir.Value, address *ir.Value, size *ir.Value) *ir.Op {
	return b.Op(ttkernel.NoCAsyncWrite, []*ir.Value{srcLocalL1Addr, coreX, coreY, bank, address, size, b.noc()})
}

// NoCAsyncWriteBarrier appends ttkernel.noc_async_write_barrier.
func (b *Builder) NoCAsyncWriteBarrier() *ir.Op {
	return b.Op(ttkernel.NoCAsyncWriteBarrier, []*ir.Value{b.noc()})
}

// NoCAsyncWriteBarrierWithTrID appends ttkernel.noc_async_write_barrier_with_trid.
func (b *Builder) NoCAsyncWriteBarrierWithTrID(trid *ir.Value) *ir.Op {
	return b.Op(ttkernel.NoCAsyncWriteBarrierWithTrID, []*ir.Value{trid, b.noc()})
}

// NoCAsyncWriteMulticast appends ttkernel.noc_async_write_multicast.
func (b *Builder) NoCAsyncWriteMulticast(srcLocalL1Addr *ir.Value, size *ir.Value, numDests *ir.Value, xStart *ir.Value, yStart *ir.Value, xEnd *ir.Value, yEnd *ir.Value, dstLocalL1Addr *ir.Value) *ir.Op {
	return b.Op(ttkernel.NoCAsyncWriteMulticast, []*ir.Value{srcLocalL1Addr, size, numDests, xStart, yStart, xEnd, yEnd, dstLocalL1Addr, b.noc()})
}

// NoCAsyncWriteMulticastLoopbackSrc appends ttkernel.noc_async_write_multicast_loopback_src.
func (b *Builder) NoCAsyncWriteMulticastLoopbackSrc(srcLocalL1Addr *ir.Value, size *ir.Value, numDests *ir.Value, xStart *ir.Value, yStart *ir.Value, xEnd *ir.Value, yEnd *ir.Value, dstLocalL1Addr *ir.Value) *ir.Op {
	return b.Op(ttkernel.NoCAsyncWriteMulticastLoopbackSrc, []*ir.Value{srcLocalL1Addr, size, numDests, xStart, yStart, xEnd, yEnd, dstLocalL1Addr, b.noc()})
}

// NoCAsyncWriteMulticastOnePacket appends ttkernel.noc_async_write_multicast_one_packet.
func (b *Builder) NoCAsyncWriteMulticastOnePacket(srcLocalL1Addr *ir.Value, size *ir.Value, numDests *ir.Value, xStart *ir.Value, yStart *ir.Value, xEnd *ir.Value, yEnd *ir.Value, dstLocalL1Addr *ir.Value) *ir.Op {
	return b.Op(ttkernel.NoCAsyncWriteMulticastOnePacket, []*ir.Value{srcLocalL1Addr, size, numDests, xStart, yStart, xEnd, yEnd, dstLocalL1Addr, b.noc()})
}

// NoCAsyncWriteOnePacketWithTrID appends ttkernel.noc_async_write_one_packet_with_trid.
func (b *Builder) NoCAsyncWriteOnePacketWithTrID(srcLocalL1Addr *ir.Value, coreX *ir.Value, coreY *ir.Value, bank *ir.Value, address *ir.Value, size *ir.Value, trid *ir.Value) *ir.Op {
	return b.Op(ttkernel.NoCAsyncWriteOnePacketWithTrID, []*ir.Value{srcLocalL1Addr, coreX, coreY, bank, address, size, trid, b.noc()})
}

// NoCAsyncWriteTile appends ttkernel.noc_async_write_tile.
func (b *Builder) NoCAsyncWriteTile(id *ir.Value, addrGenStruct *ir.Value, srcLocalL1Addr *ir.Value) *ir.Op {
	return b.Op(ttkernel.NoCAsyncWriteTile, []*ir.Value{id, addrGenStruct, srcLocalL1Addr, b.noc()})
}

// NoCAsyncWritesFlushed appends noc_async_writes_flushed.
func (b *Builder) NoCAsyncWritesFlushed() *ir.Op {
	return b.Op(ttkernel.NoCAsyncWritesFlushed, []*ir.Value{b.noc()})
}

// NoCInlineDWWrite appends ttkernel.noc_inline_dw_write.
func (b *Builder) NoCInlineDWWrite(dstNoCX *ir.Value, dstNoCY *ir.Value, address *ir.Value, val *ir.Value, byteEnable *ir.Value) *ir.Op {
	return b.Op(ttkernel.NoCInlineDWWrite, []*ir.Value{dstNoCX, dstNoCY, address, val, byteEnable, b.noc()})
}

// NoCLocalStateInit appends noc_local_state_init.
func (b *Builder) NoCLocalStateInit(otherNoC *ir.Value) *ir.Op {
	return b.Op(ttkernel.NoCLocalStateInit, []*ir.Value{otherNoC})
}

// NoCSemaphoreInc appends ttkernel.noc_semaphore_inc.
func (b *Builder) NoCSemaphoreInc(addr *ir.Value, incr *ir.Value) *ir.Op {
	return b.Op(ttkernel.NoCSemaphoreInc, []*ir.Value{addr, incr, b.noc()})
}

// NoCSemaphoreIncMulticast appends ttkernel.noc_semaphore_inc_multicast.
func (b *Builder) NoCSemaphoreIncMulticast(addr *ir.Value, incr *ir.Value, numDests *ir.Value) *ir.Op {
	return b.Op(ttkernel.NoCSemaphoreIncMulticast, []*ir.Value{addr, incr, numDests, b.noc()})
}

// NoCSemaphoreSet appends ttkernel.noc_semaphore_set.
func (b *Builder) NoCSemaphoreSet(semAddr *ir.Value, val *ir.Value) *ir.Op {
	return b.Op(ttkernel.NoCSemaphoreSet, []*ir.Value{semAddr, val})
}

// NoCSemaphoreSetMulticast appends ttkernel.noc_semaphore_set_multicast.
func (b *Builder) NoCSemaphoreSetMulticast(srcLocalL1Addr *ir.Value, dstNoCAddrMulticast *ir.Value, numDests *ir.Value) *ir.Op {
	return b.Op(ttkernel.NoCSemaphoreSetMulticast, []*ir.Value{srcLocalL1Addr, dstNoCAddrMulticast, numDests})
}

// NoCSemaphoreSetMulticastLoopbackSrc appends ttkernel.noc_semaphore_set_multicast_loopback_src.
func (b *Builder) NoCSemaphoreSetMulticastLoopbackSrc(srcLocalL1Addr *ir.Value, dstNoCAddrMulticast *ir.Value, numDests *ir.Value) *ir.Op {
	return b.Op(ttkernel.NoCSemaphoreSetMulticastLoopbackSrc, []*ir.Value{srcLocalL1Addr, dstNoCAddrMulticast, numDests})
}

// NotReached appends tw::not_reached.
func (b *Builder) NotReached() *ir.Op {
	return b.Op(ttkernel.NotReached, []*ir.Value{})
}

// PackReconfigDataFormat appends ttkernel.pack_reconfig_data_format.
func (b *Builder) PackReconfigDataFormat(outCB *ir.Value) *ir.Op {
	return b.Op(ttkernel.PackReconfigDataFormat, []*ir.Value{outCB})
}

// PackReconfigL1Acc appends ttkernel.pack_reconfig_l1_acc.
func (b *Builder) PackReconfigL1Acc(l1AccEn *ir.Value) *ir.Op {
	return b.Op(ttkernel.PackReconfigL1Acc, []*ir.Value{l1AccEn})
}

// PackTile appends ttkernel.pack_tile.
func (b *Builder) PackTile(dstIndex *ir.Value, outCB *ir.Value, outIndex *ir.Value) *ir.Op {
	return b.Op(ttkernel.PackTile, []*ir.Value{dstIndex, outCB, outIndex})
}

// PackTileBlock appends ttkernel.pack_tile_block.
func (b *Builder) PackTileBlock(dstIndex *ir.Value, outCB *ir.Value, ntiles *ir.Value) *ir.Op {
	return b.Op(ttkernel.PackTileBlock, []*ir.Value{dstIndex, outCB, ntiles})
}

// PackUntilizeBlock appends ttkernel.experimental.pack_untilize_block.
func (b *Builder) PackUntilizeBlock(cbIn *ir.Value, cbOut *ir.Value, blockR *ir.Value, blockC *ir.Value, colsPerDstPass ir.Attr, totalColTiles ir.Attr) *ir.Op {
	op := b.Op(ttkernel.PackUntilizeBlock, []*ir.Value{cbIn, cbOut, blockR, blockC})
	op.Attrs.Set("colsPerDstPass", colsPerDstPass)
	op.Attrs.Set("totalColTiles", totalColTiles)
	return op
}

// PackUntilizeInit appends ttkernel.pack_untilize_init.
func (b *Builder) PackUntilizeInit(cbIn *ir.Value, cbOut *ir.Value) *ir.Op {
	return b.Op(ttkernel.PackUntilizeInit, []*ir.Value{cbIn, cbOut})
}

// PackUntilizeUninit appends ttkernel.pack_untilize_uninit.
func (b *Builder) PackUntilizeUninit(cbOut *ir.Value) *ir.Op {
	return b.Op(ttkernel.PackUntilizeUninit, []*ir.Value{cbOut})
}

// PowerBinaryTile appends ttkernel.power_binary_tile.
func (b *Builder) PowerBinaryTile(dst0Index *ir.Value, dst1Index *ir.Value, odstIndex *ir.Value) *ir.Op {
	return b.Op(ttkernel.PowerBinaryTile, []*ir.Value{dst0Index, dst1Index, odstIndex})
}

// PowerBinaryTileInit appends ttkernel.power_binary_tile_init.
func (b *Builder) PowerBinaryTileInit() *ir.Op {
	return b.Op(ttkernel.PowerBinaryTileInit, []*ir.Value{})
}

// PowerTile appends ttkernel.power_tile.
func (b *Builder) PowerTile(dst0Index *ir.Value, param *ir.Value) *ir.Op {
	return b.Op(ttkernel.PowerTile, []*ir.Value{dst0Index, param})
}

// PowerTileInit appends ttkernel.power_tile_init.
func (b *Builder) PowerTileInit() *ir.Op {
	return b.Op(ttkernel.PowerTileInit, []*ir.Value{})
}

// RandTile appends ttkernel.rand_tile.
func (b *Builder) RandTile(tileIndex *ir.Value, from *ir.Value, scale *ir.Value) *ir.Op {
	return b.Op(ttkernel.RandTile, []*ir.Value{tileIndex, from, scale})
}

// RandTileInit appends ttkernel.rand_tile_init.
func (b *Builder) RandTileInit(seed *ir.Value) *ir.Op {
	return b.Op(ttkernel.RandTileInit, []*ir.Value{seed})
}

// RecipTile appends ttkernel.recip_tile.
func (b *Builder) RecipTile(tileIndex *ir.Value) *ir.Op {
	return b.Op(ttkernel.RecipTile, []*ir.Value{tileIndex})
}

// RecipTileInit appends ttkernel.recip_tile_init.
func (b *Builder) RecipTileInit() *ir.Op {
	return b.Op(ttkernel.RecipTileInit, []*ir.Value{})
}

// ReconfigDataFormatSrcA appends ttkernel.reconfig_data_format_srca.
func (b *Builder) ReconfigDataFormatSrcA(inCB *ir.Value) *ir.Op {
	return b.Op(ttkernel.ReconfigDataFormatSrcA, []*ir.Value{inCB})
}

// ReconfigDataFormatSrcB appends reconfig_data_format_srcb.
func (b *Builder) ReconfigDataFormatSrcB(inCB *ir.Value) *ir.Op {
	return b.Op(ttkernel.ReconfigDataFormatSrcB, []*ir.Value{inCB})
}

// ReduceInit appends ttkernel.reduce_init.
func (b *Builder) ReduceInit(inCB *ir.Value, scalingCB *ir.Value, outCB *ir.Value, reduceType ir.Attr, reduceDim ir.Attr) *ir.Op {
	op := b.Op(ttkernel.ReduceInit, []*ir.Value{inCB, scalingCB, outCB})
	op.Attrs.Set("reduce_type", reduceType)
	op.Attrs.Set("reduce_dim", reduceDim)
	return op
}

// ReduceMask appends tw::reduce_mask.
func (b *Builder) ReduceMask(reduceDim ir.Attr) *ir.Op {
	op := b.Op(ttkernel.ReduceMask, []*ir.Value{})
	op.Attrs.Set("reduce_dim", reduceDim)
	return op
}

// ReduceTile appends ttkernel.reduce_tile.
func (b *Builder) ReduceTile(inCB *ir.Value, scalingCB *ir.Value, inTileIndex *ir.Value, scalingTileIndex *ir.Value, dstIndex *ir.Value, reduceType ir.Attr, reduceDim ir.Attr) *ir.Op {
	op := b.Op(ttkernel.ReduceTile, []*ir.Value{inCB, scalingCB, inTileIndex, scalingTileIndex, dstIndex})
	op.Attrs.Set("reduce_type", reduceType)
	op.Attrs.Set("reduce_dim", reduceDim)
	return op
}

// ReduceUninit appends ttkernel.reduce_uninit.
func (b *Builder) ReduceUninit() *ir.Op {
	return b.Op(ttkernel.ReduceUninit, []*ir.Value{})
}

// ReinterpretCast appends ttkernel.reinterpret_cast.
func (b *Builder) ReinterpretCast(addr *ir.Value, result ir.Type) *ir.Value {
	return b.Op(ttkernel.ReinterpretCast, []*ir.Value{addr}, result).Result()
}

// ReluTile appends ttkernel.relu_tile.
func (b *Builder) ReluTile(tileIndex *ir.Value) *ir.Op {
	return b.Op(ttkernel.ReluTile, []*ir.Value{tileIndex})
}

// ReluTileInit appends ttkernel.relu_tile_init.
func (b *Builder) ReluTileInit() *ir.Op {
	return b.Op(ttkernel.ReluTileInit, []*ir.Value{})
}

// ReluTileInt32 appends ttkernel.relu_tile_int32.
func (b *Builder) ReluTileInt32(tileIndex *ir.Value) *ir.Op {
	return b.Op(ttkernel.ReluTileInt32, []*ir.Value{tileIndex})
}

// RemoteSRAMWriteU32 appends ttkernel.remote_sram_write_u32.
func (b *Builder) RemoteSRAMWriteU32(srcSRAMAddr *ir.Value, dstRemoteAddr *ir.Value) *ir.Op {
	return b.Op(ttkernel.RemoteSRAMWriteU32, []*ir.Value{srcSRAMAddr, dstRemoteAddr, b.noc()})
}

// RoundTile appends tw::round_tile.
func (b *Builder) RoundTile(tileIndex *ir.Value) *ir.Op {
	return b.Op(ttkernel.RoundTile, []*ir.Value{tileIndex})
}

// RoundingOpTileInit appends ttkernel.rounding_op_tile_init.
func (b *Builder) RoundingOpTileInit() *ir.Op {
	return b.Op(ttkernel.RoundingOpTileInit, []*ir.Value{})
}

// RsqrtTile appends ttkernel.rsqrt_tile.
func (b *Builder) RsqrtTile(tileIndex *ir.Value) *ir.Op {
	return b.Op(ttkernel.RsqrtTile, []*ir.Value{tileIndex})
}

// RsqrtTileInit appends ttkernel.rsqrt_tile_init.
func (b *Builder) RsqrtTileInit() *ir.Op {
	return b.Op(ttkernel.RsqrtTileInit, []*ir.Value{})
}

// SFPUReduce appends ttkernel.sfpu_reduce.
func (b *Builder) SFPUReduce(dstIndex *ir.Value, reduceType ir.Attr, dataFormat ir.Attr, reduceDim ir.Attr) *ir.Op {
	op := b.Op(ttkernel.SFPUReduce, []*ir.Value{dstIndex})
	op.Attrs.Set("reduce_type", reduceType)
	op.Attrs.Set("data_format", dataFormat)
	op.Attrs.Set("reduce_dim", reduceDim)
	return op
}

// SFPUReduceFloats appends tw::sfpu_reduce_floats.
func (b *Builder) SFPUReduceFloats(dstIndex *ir.Value, reduceType ir.Attr, reduceDim ir.Attr) *ir.Op {
	op := b.Op(ttkernel.SFPUReduceFloats, []*ir.Value{dstIndex})
	op.Attrs.Set("reduce_type", reduceType)
	op.Attrs.Set("reduce_dim", reduceDim)
	return op
}

// SFPUReduceInit appends ttkernel.sfpu_reduce_init.
func (b *Builder) SFPUReduceInit(reduceType ir.Attr, dataFormat ir.Attr) *ir.Op {
	op := b.Op(ttkernel.SFPUReduceInit, []*ir.Value{})
	op.Attrs.Set("reduce_type", reduceType)
	op.Attrs.Set("data_format", dataFormat)
	return op
}

// SeluTile appends ttkernel.selu_tile.
func (b *Builder) SeluTile(tileIndex *ir.Value, scale *ir.Value, alpha *ir.Value) *ir.Op {
	return b.Op(ttkernel.SeluTile, []*ir.Value{tileIndex, scale, alpha})
}

// SeluTileInit appends ttkernel.selu_tile_init.
func (b *Builder) SeluTileInit() *ir.Op {
	return b.Op(ttkernel.SeluTileInit, []*ir.Value{})
}

// SemaphoreAddress appends tw::semaphore_address.
func (b *Builder) SemaphoreAddress(semaphore *ir.Value) *ir.Value {
	return b.Op(ttkernel.SemaphoreAddress, []*ir.Value{semaphore}, ttkernel.SemaphoreAddress.Results[0].Types.Only).Result()
}

// SemaphoreWait appends ttkernel.experimental.semaphore_wait.
func (b *Builder) SemaphoreWait(semAddr *ir.Value, val *ir.Value) *ir.Op {
	return b.Op(ttkernel.SemaphoreWait, []*ir.Value{semAddr, val})
}

// SemaphoreWaitMin appends ttkernel.experimental.semaphore_wait_min.
func (b *Builder) SemaphoreWaitMin(semAddr *ir.Value, val *ir.Value) *ir.Op {
	return b.Op(ttkernel.SemaphoreWaitMin, []*ir.Value{semAddr, val})
}

// SetReadID appends tw::set_read_id.
func (b *Builder) SetReadID(trid *ir.Value) *ir.Op {
	return b.Op(ttkernel.SetReadID, []*ir.Value{trid, b.noc()})
}

// SetWriteID appends tw::set_write_id.
func (b *Builder) SetWriteID(trid *ir.Value) *ir.Op {
	return b.Op(ttkernel.SetWriteID, []*ir.Value{trid, b.noc()})
}

// SetupFabricConnections appends ttkernel.experimental.setup_fabric_connections.
func (b *Builder) SetupFabricConnections(fabricConnectionManager *ir.Value) *ir.Op {
	return b.Op(ttkernel.SetupFabricConnections, []*ir.Value{fabricConnectionManager})
}

// SigmoidTile appends ttkernel.sigmoid_tile.
func (b *Builder) SigmoidTile(tileIndex *ir.Value) *ir.Op {
	return b.Op(ttkernel.SigmoidTile, []*ir.Value{tileIndex})
}

// SigmoidTileInit appends ttkernel.sigmoid_tile_init.
func (b *Builder) SigmoidTileInit() *ir.Op {
	return b.Op(ttkernel.SigmoidTileInit, []*ir.Value{})
}

// SignTile appends ttkernel.sign_tile.
func (b *Builder) SignTile(tileIndex *ir.Value) *ir.Op {
	return b.Op(ttkernel.SignTile, []*ir.Value{tileIndex})
}

// SignTileInit appends ttkernel.sign_tile_init.
func (b *Builder) SignTileInit() *ir.Op {
	return b.Op(ttkernel.SignTileInit, []*ir.Value{})
}

// SignbitTile appends ttkernel.signbit_tile.
func (b *Builder) SignbitTile(tileIndex *ir.Value) *ir.Op {
	return b.Op(ttkernel.SignbitTile, []*ir.Value{tileIndex})
}

// SignbitTileInit appends ttkernel.signbit_tile_init.
func (b *Builder) SignbitTileInit() *ir.Op {
	return b.Op(ttkernel.SignbitTileInit, []*ir.Value{})
}

// SiluTile appends ttkernel.silu_tile.
func (b *Builder) SiluTile(tileIndex *ir.Value) *ir.Op {
	return b.Op(ttkernel.SiluTile, []*ir.Value{tileIndex})
}

// SiluTileInit appends ttkernel.silu_tile_init.
func (b *Builder) SiluTileInit() *ir.Op {
	return b.Op(ttkernel.SiluTileInit, []*ir.Value{})
}

// SinTile appends ttkernel.sin_tile.
func (b *Builder) SinTile(dst0Index *ir.Value) *ir.Op {
	return b.Op(ttkernel.SinTile, []*ir.Value{dst0Index})
}

// SinTileInit appends ttkernel.sin_tile_init.
func (b *Builder) SinTileInit() *ir.Op {
	return b.Op(ttkernel.SinTileInit, []*ir.Value{})
}

// SoftplusTile appends tw::softplus_tile.
func (b *Builder) SoftplusTile(tileIndex *ir.Value) *ir.Op {
	return b.Op(ttkernel.SoftplusTile, []*ir.Value{tileIndex})
}

// SoftsignTile appends ttkernel.softsign_tile.
func (b *Builder) SoftsignTile(tileIndex *ir.Value) *ir.Op {
	return b.Op(ttkernel.SoftsignTile, []*ir.Value{tileIndex})
}

// SoftsignTileInit appends ttkernel.softsign_tile_init.
func (b *Builder) SoftsignTileInit() *ir.Op {
	return b.Op(ttkernel.SoftsignTileInit, []*ir.Value{})
}

// SqrtTile appends ttkernel.sqrt_tile.
func (b *Builder) SqrtTile(tileIndex *ir.Value) *ir.Op {
	return b.Op(ttkernel.SqrtTile, []*ir.Value{tileIndex})
}

// SqrtTileInit appends ttkernel.sqrt_tile_init.
func (b *Builder) SqrtTileInit() *ir.Op {
	return b.Op(ttkernel.SqrtTileInit, []*ir.Value{})
}

// SquareTile appends ttkernel.square_tile.
func (b *Builder) SquareTile(tileIndex *ir.Value) *ir.Op {
	return b.Op(ttkernel.SquareTile, []*ir.Value{tileIndex})
}

// SquareTileInit appends ttkernel.square_tile_init.
func (b *Builder) SquareTileInit() *ir.Op {
	return b.Op(ttkernel.SquareTileInit, []*ir.Value{})
}

// StoreToL1 appends ttkernel.store_to_l1.
func (b *Builder) StoreToL1(value *ir.Value, l1Ptr *ir.Value, offset *ir.Value) *ir.Op {
	return b.Op(ttkernel.StoreToL1, []*ir.Value{value, l1Ptr, offset})
}

// SubBinaryTile appends ttkernel.sub_binary_tile.
func (b *Builder) SubBinaryTile(dst0Index *ir.Value, dst1Index *ir.Value, odstIndex *ir.Value) *ir.Op {
	return b.Op(ttkernel.SubBinaryTile, []*ir.Value{dst0Index, dst1Index, odstIndex})
}

// SubBinaryTileInit appends ttkernel.sub_binary_tile_init.
func (b *Builder) SubBinaryTileInit() *ir.Op {
	return b.Op(ttkernel.SubBinaryTileInit, []*ir.Value{})
}

// SubIntTile appends ttkernel.sub_int_tile.
func (b *Builder) SubIntTile(dst0Index *ir.Value, dst1Index *ir.Value, odstIndex *ir.Value, dtype ir.Attr) *ir.Op {
	op := b.Op(ttkernel.SubIntTile, []*ir.Value{dst0Index, dst1Index, odstIndex})
	op.Attrs.Set("dtype", dtype)
	return op
}

// SubIntTileInit appends ttkernel.sub_int_tile_init.
func (b *Builder) SubIntTileInit() *ir.Op {
	return b.Op(ttkernel.SubIntTileInit, []*ir.Value{})
}

// SubTiles appends ttkernel.sub_tiles.
func (b *Builder) SubTiles(in0CB *ir.Value, in1CB *ir.Value, in0TileIndex *ir.Value, in1TileIndex *ir.Value, dstIndex *ir.Value) *ir.Op {
	return b.Op(ttkernel.SubTiles, []*ir.Value{in0CB, in1CB, in0TileIndex, in1TileIndex, dstIndex})
}

// SubTilesInit appends ttkernel.sub_tiles_init.
func (b *Builder) SubTilesInit(in0CB *ir.Value, in1CB *ir.Value) *ir.Op {
	return b.Op(ttkernel.SubTilesInit, []*ir.Value{in0CB, in1CB})
}

// SubUnaryTile appends ttkernel.sub_unary_tile.
func (b *Builder) SubUnaryTile(dst0Index *ir.Value, param *ir.Value) *ir.Op {
	return b.Op(ttkernel.SubUnaryTile, []*ir.Value{dst0Index, param})
}

// SubUnaryTileInt32 appends ttkernel.sub_unary_tile_int32.
func (b *Builder) SubUnaryTileInt32(dst0Index *ir.Value, param *ir.Value) *ir.Op {
	return b.Op(ttkernel.SubUnaryTileInt32, []*ir.Value{dst0Index, param})
}

// TanTile appends ttkernel.tan_tile.
func (b *Builder) TanTile(tileIndex *ir.Value) *ir.Op {
	return b.Op(ttkernel.TanTile, []*ir.Value{tileIndex})
}

// TanTileInit appends ttkernel.tan_tile_init.
func (b *Builder) TanTileInit() *ir.Op {
	return b.Op(ttkernel.TanTileInit, []*ir.Value{})
}

// TanhTile appends ttkernel.tanh_tile.
func (b *Builder) TanhTile(dst0Index *ir.Value) *ir.Op {
	return b.Op(ttkernel.TanhTile, []*ir.Value{dst0Index})
}

// TanhTileInit appends ttkernel.tanh_tile_init.
func (b *Builder) TanhTileInit() *ir.Op {
	return b.Op(ttkernel.TanhTileInit, []*ir.Value{})
}

// TensorAccessor appends ttkernel.TensorAccessor.
func (b *Builder) TensorAccessor(args *ir.Value, bankBaseAddressIn *ir.Value, pageSizeIn *ir.Value) *ir.Value {
	return b.Op(ttkernel.TensorAccessor, []*ir.Value{args, bankBaseAddressIn, pageSizeIn}, ttkernel.TensorAccessor.Results[0].Types.Only).Result()
}

// TensorAccessorArgs appends ttkernel.TensorAccessorArgs.
func (b *Builder) TensorAccessorArgs(ctaBase *ir.Value, crtaBase *ir.Value, prevArgs *ir.Value) *ir.Value {
	return b.Op(ttkernel.TensorAccessorArgs, []*ir.Value{ctaBase, crtaBase, prevArgs}, ttkernel.TensorAccessorArgs.Results[0].Types.Only).Result()
}

// TensorAccessorGetBankAndOffset appends ttkernel.tensor_accessor.get_bank_and_offset.
func (b *Builder) TensorAccessorGetBankAndOffset(tensorAccessor *ir.Value, pageID *ir.Value) *ir.Value {
	return b.Op(ttkernel.TensorAccessorGetBankAndOffset, []*ir.Value{tensorAccessor, pageID}, ttkernel.TensorAccessorGetBankAndOffset.Results[0].Types.Only).Result()
}

// TensorAccessorGetNoCAddr appends ttkernel.tensor_accessor.get_noc_addr.
func (b *Builder) TensorAccessorGetNoCAddr(tensorAccessor *ir.Value, id *ir.Value, offset *ir.Value) *ir.Value {
	return b.Op(ttkernel.TensorAccessorGetNoCAddr, []*ir.Value{tensorAccessor, id, offset, b.noc()}, ttkernel.TensorAccessorGetNoCAddr.Results[0].Types.Only).Result()
}

// TensorAccessorGetShardNoCAddr appends ttkernel.tensor_accessor.get_shard_noc_addr.
func (b *Builder) TensorAccessorGetShardNoCAddr(tensorAccessor *ir.Value, shardID *ir.Value, offset *ir.Value) *ir.Value {
	return b.Op(ttkernel.TensorAccessorGetShardNoCAddr, []*ir.Value{tensorAccessor, shardID, offset, b.noc()}, ttkernel.TensorAccessorGetShardNoCAddr.Results[0].Types.Only).Result()
}

// TensorAccessorIsLocalAddr appends ttkernel.tensor_accessor.is_local_addr.
func (b *Builder) TensorAccessorIsLocalAddr(tensorAccessor *ir.Value, virtualX *ir.Value, virtualY *ir.Value) *ir.Value {
	return b.Op(ttkernel.TensorAccessorIsLocalAddr, []*ir.Value{tensorAccessor, virtualX, virtualY, b.noc()}, ttkernel.TensorAccessorIsLocalAddr.Results[0].Types.Only).Result()
}

// TensorAccessorIsLocalBank appends ttkernel.tensor_accessor.is_local_bank.
func (b *Builder) TensorAccessorIsLocalBank(tensorAccessor *ir.Value, id *ir.Value, offset *ir.Value) *ir.Value {
	return b.Op(ttkernel.TensorAccessorIsLocalBank, []*ir.Value{tensorAccessor, id, offset, b.noc()}, ttkernel.TensorAccessorIsLocalBank.Results[0].Types.Only).Result()
}

// TensorAccessorIsLocalPage appends ttkernel.tensor_accessor.is_local_page.
func (b *Builder) TensorAccessorIsLocalPage(tensorAccessor *ir.Value, pageID *ir.Value) *ir.Value {
	return b.Op(ttkernel.TensorAccessorIsLocalPage, []*ir.Value{tensorAccessor, pageID, b.noc()}, ttkernel.TensorAccessorIsLocalPage.Results[0].Types.Only).Result()
}

// TensorAccessorIsLocalShard appends ttkernel.tensor_accessor.is_local_shard.
func (b *Builder) TensorAccessorIsLocalShard(tensorAccessor *ir.Value, shardID *ir.Value) *ir.Value {
	return b.Op(ttkernel.TensorAccessorIsLocalShard, []*ir.Value{tensorAccessor, shardID, b.noc()}, ttkernel.TensorAccessorIsLocalShard.Results[0].Types.Only).Result()
}

// TileRegsAcquire appends ttkernel.tile_regs_acquire.
func (b *Builder) TileRegsAcquire() *ir.Op {
	return b.Op(ttkernel.TileRegsAcquire, []*ir.Value{})
}

// TileRegsCommit appends ttkernel.tile_regs_commit.
func (b *Builder) TileRegsCommit() *ir.Op {
	return b.Op(ttkernel.TileRegsCommit, []*ir.Value{})
}

// TileRegsRelease appends ttkernel.tile_regs_release.
func (b *Builder) TileRegsRelease() *ir.Op {
	return b.Op(ttkernel.TileRegsRelease, []*ir.Value{})
}

// TileRegsWait appends ttkernel.tile_regs_wait.
func (b *Builder) TileRegsWait() *ir.Op {
	return b.Op(ttkernel.TileRegsWait, []*ir.Value{})
}

// TilizeBlock appends ttkernel.tilize_block.
func (b *Builder) TilizeBlock(cbIn *ir.Value, numTiles *ir.Value, cbOut *ir.Value) *ir.Op {
	return b.Op(ttkernel.TilizeBlock, []*ir.Value{cbIn, numTiles, cbOut})
}

// TilizeInit appends ttkernel.tilize_init.
func (b *Builder) TilizeInit(cbIn *ir.Value, numTiles *ir.Value, cbOut *ir.Value) *ir.Op {
	return b.Op(ttkernel.TilizeInit, []*ir.Value{cbIn, numTiles, cbOut})
}

// TilizeUninit appends ttkernel.tilize_uninit.
func (b *Builder) TilizeUninit(cbI *ir.Value, cbOut *ir.Value) *ir.Op {
	return b.Op(ttkernel.TilizeUninit, []*ir.Value{cbI, cbOut})
}

// TopKLocalSort appends ttkernel.topk_local_sort.
func (b *Builder) TopKLocalSort(idst *ir.Value, idir *ir.Value, iEndPhase *ir.Value, iStartPhase *ir.Value) *ir.Op {
	return b.Op(ttkernel.TopKLocalSort, []*ir.Value{idst, idir, iEndPhase, iStartPhase})
}

// TopKMerge appends ttkernel.topk_merge.
func (b *Builder) TopKMerge(idst *ir.Value, mIter *ir.Value, k *ir.Value) *ir.Op {
	return b.Op(ttkernel.TopKMerge, []*ir.Value{idst, mIter, k})
}

// TopKRebuild appends ttkernel.topk_rebuild.
func (b *Builder) TopKRebuild(idst *ir.Value, idir *ir.Value, mIter *ir.Value, k *ir.Value, logk *ir.Value, skipSecond *ir.Value) *ir.Op {
	return b.Op(ttkernel.TopKRebuild, []*ir.Value{idst, idir, mIter, k, logk, skipSecond})
}

// TopKTileInit appends ttkernel.topk_tile_init.
func (b *Builder) TopKTileInit() *ir.Op {
	return b.Op(ttkernel.TopKTileInit, []*ir.Value{})
}

// TransposeWHInit appends ttkernel.transpose_wh_init.
func (b *Builder) TransposeWHInit(cbIn *ir.Value, cbOut *ir.Value) *ir.Op {
	return b.Op(ttkernel.TransposeWHInit, []*ir.Value{cbIn, cbOut})
}

// TransposeWHTile appends ttkernel.transpose_wh_tile.
func (b *Builder) TransposeWHTile(icb *ir.Value, itile *ir.Value, idst *ir.Value) *ir.Op {
	return b.Op(ttkernel.TransposeWHTile, []*ir.Value{icb, itile, idst})
}

// TruncTile appends ttkernel.trunc_tile.
func (b *Builder) TruncTile(tileIndex *ir.Value) *ir.Op {
	return b.Op(ttkernel.TruncTile, []*ir.Value{tileIndex})
}

// TypecastTile appends ttkernel.typecast_tile.
func (b *Builder) TypecastTile(dst0Index *ir.Value, inDtype ir.Attr, outDtype ir.Attr) *ir.Op {
	op := b.Op(ttkernel.TypecastTile, []*ir.Value{dst0Index})
	op.Attrs.Set("in_dtype", inDtype)
	op.Attrs.Set("out_dtype", outDtype)
	return op
}

// TypecastTileInit appends ttkernel.typecast_tile_init.
func (b *Builder) TypecastTileInit(inDtype ir.Attr, outDtype ir.Attr) *ir.Op {
	op := b.Op(ttkernel.TypecastTileInit, []*ir.Value{})
	op.Attrs.Set("in_dtype", inDtype)
	op.Attrs.Set("out_dtype", outDtype)
	return op
}

// UnaryBcast appends ttkernel.unary_bcast.
func (b *Builder) UnaryBcast(inCB *ir.Value, inTileIndex *ir.Value, dstTileIndex *ir.Value, bcastType ir.Attr) *ir.Op {
	op := b.Op(ttkernel.UnaryBcast, []*ir.Value{inCB, inTileIndex, dstTileIndex})
	op.Attrs.Set("bcast_type", bcastType)
	return op
}

// UnaryBcastInit appends ttkernel.unary_bcast_init.
func (b *Builder) UnaryBcastInit(inCB *ir.Value, outCB *ir.Value, bcastType ir.Attr) *ir.Op {
	op := b.Op(ttkernel.UnaryBcastInit, []*ir.Value{inCB, outCB})
	op.Attrs.Set("bcast_type", bcastType)
	return op
}

// UnaryOpInitCommon appends ttkernel.unary_op_init_common.
func (b *Builder) UnaryOpInitCommon(icb *ir.Value, ocb *ir.Value) *ir.Op {
	return b.Op(ttkernel.UnaryOpInitCommon, []*ir.Value{icb, ocb})
}

// UnpackStallOnPack appends ttkernel.experimental.unpack_stall_on_pack.
func (b *Builder) UnpackStallOnPack() *ir.Op {
	return b.Op(ttkernel.UnpackStallOnPack, []*ir.Value{})
}

// Unreachable appends ttkernel.unreachable.
func (b *Builder) Unreachable() *ir.Op {
	return b.Op(ttkernel.Unreachable, []*ir.Value{})
}

// UntilizeBlock appends ttkernel.untilize_block.
func (b *Builder) UntilizeBlock(cbIn *ir.Value, numTiles *ir.Value, cbOut *ir.Value) *ir.Op {
	return b.Op(ttkernel.UntilizeBlock, []*ir.Value{cbIn, numTiles, cbOut})
}

// UntilizeInit appends ttkernel.untilize_init.
func (b *Builder) UntilizeInit(cbIn *ir.Value) *ir.Op {
	return b.Op(ttkernel.UntilizeInit, []*ir.Value{cbIn})
}

// UntilizeUninit appends ttkernel.untilize_uninit.
func (b *Builder) UntilizeUninit(cbIn *ir.Value) *ir.Op {
	return b.Op(ttkernel.UntilizeUninit, []*ir.Value{cbIn})
}

// WhereTile appends ttkernel.where_tile.
func (b *Builder) WhereTile(dstCondIndex *ir.Value, dstTrueIndex *ir.Value, dstFalseIndex *ir.Value, odstIndex *ir.Value, dtype ir.Attr) *ir.Op {
	op := b.Op(ttkernel.WhereTile, []*ir.Value{dstCondIndex, dstTrueIndex, dstFalseIndex, odstIndex})
	op.Attrs.Set("dtype", dtype)
	return op
}

// WhereTileInit appends ttkernel.where_tile_init.
func (b *Builder) WhereTileInit() *ir.Op {
	return b.Op(ttkernel.WhereTileInit, []*ir.Value{})
}

// WriteColMaskTile appends ttkernel.experimental.write_col_mask_tile.
func (b *Builder) WriteColMaskTile(validCols *ir.Value, cb *ir.Value) *ir.Op {
	return b.Op(ttkernel.WriteColMaskTile, []*ir.Value{validCols, cb})
}

// WriteRowMaskTile appends ttkernel.experimental.write_row_mask_tile.
func (b *Builder) WriteRowMaskTile(validRows *ir.Value, cb *ir.Value) *ir.Op {
	return b.Op(ttkernel.WriteRowMaskTile, []*ir.Value{validRows, cb})
}
