package ttcore

import (
	"errors"
	"fmt"
	"strings"

	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/ir"
)

// SystemDescAttr is the module attribute that holds a SystemDesc.
const SystemDescAttr = "ttcore.system_desc"

// Device names the grid that a module's programs run on.
var Device = Dialect.Define(ir.OpDef{
	Name: "device",
	Attrs: []ir.AttrDef{
		{Name: "sym_name", Values: ir.Strings},
		{Name: "device_attr", Values: ir.AttrsLike[DeviceAttr]("a device")},
	},
	Print: func(p *ir.Printer, op *ir.Op) {
		p.Text(" " + ir.Symbol(op.TextAttr("sym_name")).String() + " = ")
		p.Text(strings.TrimPrefix(op.Attr("device_attr").String(), "#ttcore.device"))
		p.Attrs(" ", op, "sym_name", "device_attr")
	},
})

// SetChip gives a module the system descriptor and the device of a chip.
func SetChip(module *ir.Op, c chip.Chip) {
	module.Attrs.Set(SystemDescAttr, SystemDesc{Chip: c})
	device := &ir.Op{Def: Device, Pos: module.Pos, Attrs: ir.Dict{
		{Name: "sym_name", Value: ir.String("default_device")}, {Name: "device_attr", Value: DeviceAttr{Chip: c}},
	}}
	module.Body().Ops = append([]*ir.Op{device}, module.Body().Ops...)
}

// ChipOf is the architecture in a module's system descriptor with the grid of its device.
func ChipOf(module *ir.Op) (chip.Chip, error) {
	system, ok := module.Attr(SystemDescAttr).(SystemDesc)
	if !ok {
		return 0, errors.New("the module has no " + SystemDescAttr)
	}
	for _, op := range module.Body().Ops {
		if device, ok := op.Attr("device_attr").(DeviceAttr); ok && op.Def == Device {
			grid := device.Chip.Grid()
			c := system.Chip.WithGrid(grid.Width(), grid.Height())
			if !c.Valid() {
				return 0, fmt.Errorf("there is no such chip as %v", c)
			}
			return c, nil
		}
	}
	return 0, errors.New("the module has no ttcore.device")
}

// SystemDesc describes a host with one chip.
type SystemDesc struct{ Chip chip.Chip }

func (s SystemDesc) String() string {
	facts, grid, origin := s.Chip.Facts(), s.Chip.Grid(), s.Chip.Translate(chip.Core{})
	arch := "wormhole_b0"
	if s.Chip.Arch() == chip.Blackhole {
		arch = "blackhole"
	}
	var formats, workers []string
	for f := chip.BF16; f.Valid(); f++ {
		formats = append(formats, "<"+f.String()+">")
	}
	for bank := range facts.DRAMBanks { // tt-mlir wants a worker for each bank; nothing here depends on which
		workers = append(workers, fmt.Sprintf("(%d, %d)", bank/grid.Width()%grid.Height(), bank%grid.Width()))
	}
	return fmt.Sprintf(`#ttcore.system_desc<[{role = host, target_triple = "x86_64-pc-linux"}], [{arch = <%s>, grid = %dx%d, `+
		`coord_translation_offsets = %dx%d, l1_size = %d, num_dram_channels = %d, dram_channel_size = %d, `+
		`noc_l1_address_align_bytes = %d, pcie_address_align_bytes = %[10]d, noc_dram_address_align_bytes = %[10]d, `+
		`l1_unreserved_base = %[11]d, erisc_l1_unreserved_base = %[11]d, dram_unreserved_base = %[10]d, dram_unreserved_end = %[8]d, `+
		`supported_data_types = [%[12]s], supported_tile_sizes = [32x32], dst_physical_size_tiles = %d, num_cbs = %d, `+
		`num_compute_threads = 1, num_datamovement_threads = 2, dram_grid = 1x%[7]d, `+
		`dram_bank_to_logical_worker_noc0 = [%[15]s], dram_bank_to_logical_worker_noc1 = [%[15]s]}], [0], [1 : i32], [0x0x0x0]>`,
		arch, grid.Height(), grid.Width(), origin.Y, origin.X, facts.L1Size, facts.DRAMBanks, facts.DRAMBankSize,
		chip.L1Align, facts.DRAMAlign, facts.L1Base, strings.Join(formats, ", "), chip.DSTTiles, chip.MaxCBs, strings.Join(workers, ", "))
}

// DeviceAttr describes a chip's grid and how its memories are addressed.
type DeviceAttr struct{ Chip chip.Chip }

func (d DeviceAttr) String() string {
	const byteOffset = "((d0 * s1) * (s2 * (s3 * s6)) + d1 * (s2 * (s3 * s6)) + d2)"
	grid := d.Chip.Grid()
	return fmt.Sprintf(`#ttcore.device<workerGrid = #ttcore.grid<%dx%d, virt_to_physical_map = (d0, d1) -> (0, d0, d1), `+
		`physical_to_virt_map = (d0, d1, d2) -> (d1, d2)>, dramGrid = #ttcore.grid<1x%[3]d>, `+
		`l1Map = (d0, d1, d2)[s0] -> (0, d0, d1, d2 + s0), dramMap = (d0, d1, d2)[s0, s1, s2, s3, s4, s5, s6] -> `+
		`(0, 0, (%[4]s floordiv s4) mod %[3]d, ((%[4]s floordiv s4) floordiv %[3]d) * s4 + %[4]s mod s4 + s5), meshShape = , chipIds = [0]>`,
		grid.Height(), grid.Width(), d.Chip.Facts().DRAMBanks, byteOffset)
}
