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
	Parse: func(p *ir.Parser, op *ir.Op) {
		op.Attrs.Set("sym_name", ir.String(p.Symbol()))
		if p.Expect("="); p.Sees("<") {
			op.Attrs.Set("device_attr", parseDevice(p))
		} else {
			op.Attrs.Set("device_attr", p.Attr())
		}
		p.Attrs(op)
	},
})

// SetChip gives a module the system descriptor and the device of a chip.
func SetChip(module *ir.Op, c chip.Chip) {
	module.Attrs.Set(SystemDescAttr, describeSystem(c))
	device := &ir.Op{Def: Device, Pos: module.Pos, Attrs: ir.Dict{
		{Name: "sym_name", Value: ir.String("default_device")}, {Name: "device_attr", Value: describeDevice(c)},
	}}
	module.Body().Ops = append([]*ir.Op{device}, module.Body().Ops...)
}

// ChipOf is the architecture in a module's system descriptor with the grid of its device.
func ChipOf(module *ir.Op) (chip.Chip, error) {
	system, ok := module.Attr(SystemDescAttr).(SystemDesc)
	if !ok {
		return 0, errors.New("the module has no " + SystemDescAttr)
	}
	arch, ok := map[string]chip.Chip{"wormhole_b0": chip.Wormhole, "blackhole": chip.Blackhole}[system.arch()]
	if !ok {
		return 0, fmt.Errorf("the architecture %q is not supported", system.arch())
	}
	for _, op := range module.Body().Ops {
		if device, ok := op.Attr("device_attr").(DeviceAttr); ok && op.Def == Device {
			width, height := device.grid()
			c := arch.WithGrid(width, height)
			if !c.Valid() {
				return 0, fmt.Errorf("%v has no grid of %dx%d", arch, width, height)
			}
			return c, nil
		}
	}
	return 0, errors.New("the module has no ttcore.device")
}

// SystemDesc describes a host and its chips. It is the text in angle brackets, of which only the architecture matters here.
type SystemDesc string

func (s SystemDesc) String() string { return "#ttcore.system_desc" + string(s) }

func (s SystemDesc) arch() string { return parameter(string(s), "arch=<") }

func parseSystemDesc(p *ir.Parser) ir.Attr {
	system := SystemDesc(p.Parameters())
	if system.arch() == "" {
		p.Failf("the system descriptor before this names no arch")
	}
	return system
}

// parameter is the text from the first key to the end of its value.
func parameter(text, key string) string {
	_, value, _ := strings.Cut(strings.ReplaceAll(text, " ", ""), key)
	return value[:max(strings.IndexAny(value, ",>"), 0)]
}

func describeSystem(c chip.Chip) SystemDesc {
	facts, grid, origin := c.Facts(), c.Grid(), c.Translate(chip.Core{})
	arch := "wormhole_b0"
	if c.Arch() == chip.Blackhole {
		arch = "blackhole"
	}
	var formats, workers []string
	for f := chip.BF16; f.Valid(); f++ {
		formats = append(formats, "<"+f.String()+">")
	}
	for bank := range facts.DRAMBanks { // tt-mlir wants a worker for each bank; nothing here depends on which
		workers = append(workers, fmt.Sprintf("(%d, %d)", bank/grid.Width()%grid.Height(), bank%grid.Width()))
	}
	return SystemDesc(fmt.Sprintf(`<[{role = host, target_triple = "x86_64-pc-linux"}], [{arch = <%s>, grid = %dx%d, `+
		`coord_translation_offsets = %dx%d, l1_size = %d, num_dram_channels = %d, dram_channel_size = %d, `+
		`noc_l1_address_align_bytes = %d, pcie_address_align_bytes = %[10]d, noc_dram_address_align_bytes = %[10]d, `+
		`l1_unreserved_base = %[11]d, erisc_l1_unreserved_base = %[11]d, dram_unreserved_base = %[10]d, dram_unreserved_end = %[8]d, `+
		`supported_data_types = [%[12]s], supported_tile_sizes = [32x32], dst_physical_size_tiles = %d, num_cbs = %d, `+
		`num_compute_threads = 1, num_datamovement_threads = 2, dram_grid = 1x%[7]d, `+
		`dram_bank_to_logical_worker_noc0 = [%[15]s], dram_bank_to_logical_worker_noc1 = [%[15]s]}], [0], [1 : i32], [0x0x0x0]>`,
		arch, grid.Height(), grid.Width(), origin.Y, origin.X, facts.L1Size, facts.DRAMBanks, facts.DRAMBankSize,
		chip.L1Align, facts.DRAMAlign, facts.L1Base, strings.Join(formats, ", "), chip.DSTTiles, chip.MaxCBs, strings.Join(workers, ", ")))
}

// DeviceAttr describes a chip's grid and how its memories are addressed. It is the text in angle brackets.
type DeviceAttr string

func (d DeviceAttr) String() string { return "#ttcore.device" + string(d) }

// grid is the size of the worker grid, or zeros.
func (d DeviceAttr) grid() (width, height int) {
	if _, err := fmt.Sscanf(parameter(string(d), "workerGrid=#ttcore.grid<"), "%dx%d", &height, &width); err != nil {
		return 0, 0
	}
	return width, height
}

func parseDevice(p *ir.Parser) ir.Attr {
	device := DeviceAttr(p.Parameters())
	if width, _ := device.grid(); width == 0 {
		p.Failf("the device before this has no workerGrid")
	}
	return device
}

func describeDevice(c chip.Chip) DeviceAttr {
	const byteOffset = "((d0 * s1) * (s2 * (s3 * s6)) + d1 * (s2 * (s3 * s6)) + d2)"
	grid := c.Grid()
	return DeviceAttr(fmt.Sprintf(`<workerGrid = #ttcore.grid<%dx%d, virt_to_physical_map = (d0, d1) -> (0, d0, d1), `+
		`physical_to_virt_map = (d0, d1, d2) -> (d1, d2)>, dramGrid = #ttcore.grid<1x%[3]d>, `+
		`l1Map = (d0, d1, d2)[s0] -> (0, d0, d1, d2 + s0), dramMap = (d0, d1, d2)[s0, s1, s2, s3, s4, s5, s6] -> `+
		`(0, 0, (%[4]s floordiv s4) mod %[3]d, ((%[4]s floordiv s4) floordiv %[3]d) * s4 + %[4]s mod s4 + s5), meshShape = , chipIds = [0]>`,
		grid.Height(), grid.Width(), c.Facts().DRAMBanks, byteOffset))
}
