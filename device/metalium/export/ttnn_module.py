"""A Tilewright program as an operation on ttnn tensors.

    output = module.run(a, b)

Inputs go by position or by name, and so do parameters by name. INPUTS, OUTPUTS and PARAMETERS describe them.
Several outputs come as a tuple. to_device makes an input from a PyTorch tensor.
"""

import base64
import json
import struct

import torch
import ttnn

_DESCRIPTORS = ttnn._ttnn.program_descriptor
_SOURCE_TYPE = getattr(ttnn.KernelDescriptor, "SourceType", None) or _DESCRIPTORS.SourceType
_DTYPES = {
    "bf16": ttnn.bfloat16, "f32": ttnn.float32, "bfp_bf8": ttnn.bfloat8_b, "bfp_bf4": ttnn.bfloat4_b,
    "si32": ttnn.int32, "u32": ttnn.uint32, "u16": ttnn.uint16, "u8": ttnn.uint8,
}  # fmt: skip
_FIDELITIES = [None, ttnn.MathFidelity.LoFi, ttnn.MathFidelity.HiFi2, ttnn.MathFidelity.HiFi3, ttnn.MathFidelity.HiFi4]
_SEMAPHORE_WORDS = 4
_L1_ALIGN = 64

# PROGRAM

_BUFFERS = _PROGRAM["buffers"]
INPUTS = {b["name"]: (tuple(b["shape"]), _DTYPES[b["format"]]) for b in _BUFFERS if b["role"] == "input"}
OUTPUTS = {b["name"]: (tuple(b["shape"]), _DTYPES[b["format"]]) for b in _BUFFERS if b["role"] == "output"}
PARAMETERS = [p["name"] for p in _PROGRAM["params"] if not p["fixed"]]
_constants = {}  # by device and buffer


def to_device(name, tensor, device):
    """Puts a PyTorch tensor on the device, as the named input needs it."""
    buffer = next(b for b in _BUFFERS if b["name"] == name)
    return ttnn.from_torch(tensor, dtype=_DTYPES[buffer["format"]], layout=_layout(buffer), device=device, memory_config=_memory(buffer))


def run(*tensors, device=None, **named):
    """Runs the program. Only one without inputs needs to be told its device."""
    if len(tensors) > len(INPUTS) or any(name in named for name in list(INPUTS)[: len(tensors)]):
        raise TypeError(f"each of the inputs {list(INPUTS)} must be given once")
    named.update(zip(INPUTS, tensors))
    if missing := [name for name in INPUTS if name not in named]:
        raise TypeError(f"the inputs {missing} are missing")
    if unknown := [name for name in named if name not in INPUTS and name not in PARAMETERS]:
        raise TypeError(f"{unknown} are neither inputs nor parameters that may change: those are {list(INPUTS) + PARAMETERS}")
    params = {i: _bits(p, named[p["name"]]) for i, p in enumerate(_PROGRAM["params"]) if p["name"] in PARAMETERS and p["name"] in named}
    live = {i: _input(b, named[b["name"]]) for i, b in enumerate(_BUFFERS) if b["role"] == "input"}
    device = device or next((tensor.device() for tensor in live.values()), None)
    _check_device(device)

    for index, launch in enumerate(_PROGRAM["launches"]):
        for i, buffer in enumerate(_BUFFERS):
            if buffer["first"] == index and i not in live:
                live[i] = _allocate(i, buffer, device)
        if launch["kernels"]:
            _launch(launch, live, params, device)
        live = {i: tensor for i, tensor in live.items() if _BUFFERS[i]["last"] > index or _BUFFERS[i]["role"] == "output"}
    outputs = [_reshaped(live[i], b["shape"]) for i, b in enumerate(_BUFFERS) if b["role"] == "output"]
    return outputs[0] if len(outputs) == 1 else tuple(outputs)


def _check_device(device):
    """The kernels have the grid and the number of DRAM banks built in."""
    if device is None:
        raise TypeError("a program without inputs needs device=")
    grid, banks = device.compute_with_storage_grid_size(), device.dram_grid_size()
    if _PROGRAM["chip"] not in str(device.arch()).lower() or banks.x * banks.y != _PROGRAM["dram_banks"]:
        raise ValueError(f"the program is for {_PROGRAM['chip']} with {_PROGRAM['dram_banks']} DRAM banks, which this device is not")
    if any(c["logical"]["X"] >= grid.x or c["logical"]["Y"] >= grid.y for c in _PROGRAM["cores"]):
        raise ValueError(f"the program uses cores outside the device's {grid.x}x{grid.y} grid: build it for chip.WithGrid")


def _bits(param, value):
    try:
        return struct.unpack("<I", struct.pack("<f" if param["float"] else "<i", value))[0]
    except (struct.error, OverflowError) as error:
        raise ValueError(f"parameter {param['name']!r} cannot be {value!r}: {error}") from None


def _layout(buffer):
    return ttnn.ROW_MAJOR_LAYOUT if buffer["row_major"] else ttnn.TILE_LAYOUT


def _memory(buffer):
    shard = _PROGRAM["shards"].get(buffer["name"])
    return _sharded(**shard) if shard else ttnn.DRAM_MEMORY_CONFIG


def _sharded(kind, cores, shape, by_column=False):
    order = ttnn.ShardOrientation.COL_MAJOR if by_column else ttnn.ShardOrientation.ROW_MAJOR
    return ttnn.MemoryConfig(getattr(ttnn.TensorMemoryLayout, kind), ttnn.BufferType.L1, ttnn.ShardSpec(_cores(cores), shape, order))


def _reshaped(tensor, shape):
    return tensor if list(tensor.shape) == shape else ttnn.reshape(tensor, shape)


def _input(buffer, tensor):
    """Checks a tensor, since the kernels know only its address."""
    name, dtype = buffer["name"], _DTYPES[buffer["format"]]
    if not isinstance(tensor, ttnn.Tensor) or not ttnn.is_tensor_storage_on_device(tensor):
        raise TypeError(f"input {name!r} is not a ttnn tensor on a device: see to_device")
    for what, got, wanted in [
        ("shape", list(tensor.shape), buffer["shape"]),
        ("dtype", tensor.dtype, dtype),
        ("layout", tensor.layout, _layout(buffer)),
        ("memory config", tensor.memory_config(), _memory(buffer)),
    ]:
        if got != wanted:
            raise ValueError(f"input {name!r} has {what} {got}, not {wanted}")
    tensor = _reshaped(tensor, buffer["paged_shape"])
    if not buffer["row_major"] and any(size % 32 for size in ([1] + buffer["paged_shape"])[-2:]):
        tensor = ttnn.fill_implicit_tile_padding(tensor, 0)  # other operations leave anything there
    return tensor


def _allocate(index, buffer, device):
    if buffer["role"] == "output":
        return ttnn.allocate_tensor_on_device(ttnn.Shape(buffer["paged_shape"]), _DTYPES[buffer["format"]], _layout(buffer), device, _memory(buffer))
    if "l1" in buffer:
        return _l1_block(buffer["size"] // len(buffer["l1"]["cores"]), device)
    shape = [buffer["size"] // buffer["page_size"], buffer["page_size"] // 4]  # a row of words for each page
    if buffer["role"] != "constant":
        return ttnn.allocate_tensor_on_device(ttnn.Shape(shape), ttnn.int32, ttnn.ROW_MAJOR_LAYOUT, device, ttnn.DRAM_MEMORY_CONFIG)
    key = (device.id(), index)
    if key not in _constants or not _constants[key].is_allocated():
        words = torch.frombuffer(bytearray(base64.b64decode(_PROGRAM["constants"][buffer["name"]])), dtype=torch.int32)
        _constants[key] = ttnn.from_torch(words.reshape(shape), dtype=ttnn.int32, device=device, memory_config=ttnn.DRAM_MEMORY_CONFIG)
    return _constants[key]


def _l1_block(size, device, fill=None):
    """Takes bytes at one address on every core. With fill, they start as zeros that fill(words, width) may change, a row for each core."""
    grid = device.compute_with_storage_grid_size()
    shape = [grid.x * grid.y, -(-size // _L1_ALIGN) * _L1_ALIGN // 4]
    memory = _sharded("HEIGHT_SHARDED", [{"First": {"X": 0, "Y": 0}, "Last": {"X": grid.x - 1, "Y": grid.y - 1}}], [1, shape[1]])
    if fill is None:
        return ttnn.allocate_tensor_on_device(ttnn.Shape(shape), ttnn.int32, ttnn.ROW_MAJOR_LAYOUT, device, memory)
    words = torch.zeros(shape, dtype=torch.int64)
    fill(words, grid.x)
    return ttnn.from_torch(words.to(torch.int32), dtype=ttnn.int32, device=device, memory_config=memory)


def _semaphores(launch, device):
    """Metalium 0.59 cannot make semaphores from Python, so they are words of a tensor."""

    def fill(words, width):
        for on_core in launch["semaphores"]:
            for i, initial in enumerate(on_core["initial"]):
                words[on_core["core"]["Y"] * width + on_core["core"]["X"], i * _SEMAPHORE_WORDS] = initial

    return _l1_block(max(len(s["initial"]) for s in launch["semaphores"]) * _SEMAPHORE_WORDS * 4, device, fill)


def _core(at):
    return ttnn.CoreCoord(at["X"], at["Y"])


def _cores(rects):
    return ttnn.CoreRangeSet([ttnn.CoreRange(_core(rect["First"]), _core(rect["Last"])) for rect in rects])


def _launch(launch, live, params, device):
    alarms = {alarm["scratch"]: alarm for alarm in launch.get("alarms", [])}
    scratch = [_l1_block(size, device, (lambda *_: None) if i in alarms else None) for i, size in enumerate(launch["scratch"] or [])]
    semaphores = [_semaphores(launch, device)] if launch["semaphores"] else []

    def word(arg):
        if "buffer" in arg:
            return live[arg["buffer"]].buffer_address()
        if "scratch" in arg:
            return scratch[arg["scratch"]].buffer_address()
        return params.get(arg.get("param"), arg["value"])

    cbs = [
        ttnn.CBDescriptor(
            total_size=cb["pages"] * cb["page_size"],
            core_ranges=_cores(cb["cores"]),
            format_descriptors=[ttnn.CBFormatDescriptor(buffer_index=cb["index"], data_format=_DTYPES[cb["format"]], page_size=cb["page_size"])],
        )
        for cb in launch["cbs"] or []
    ]
    kernels = [_kernel(kernel, word, semaphores) for kernel in launch["kernels"]]
    tensors = semaphores + scratch + list(live.values())
    ttnn.generic_op(tensors if len(tensors) > 1 else tensors * 2, ttnn.ProgramDescriptor(kernels=kernels, semaphores=[], cbs=cbs))
    for i, alarm in alarms.items():
        if ttnn.to_torch(scratch[i]).any():
            raise IndexError(f"an address from data was out of bounds, in the kernel at {alarm['kernel']}")


def _kernel(kernel, word, semaphores):
    source, common = _KERNELS[kernel["source"]], [word(arg) for arg in kernel["common_args"]]
    if semaphores and kernel["thread"] != "compute":
        include = next(line for line in source.splitlines() if line.startswith("#include"))
        address = f"(get_common_arg_val<uint32_t>({len(common)}) + {_SEMAPHORE_WORDS * 4} * (id))"
        source = source.replace(include, f"{include}\n#define get_semaphore(id) {address}", 1)
        common.append(semaphores[0].buffer_address())
    return ttnn.KernelDescriptor(
        kernel_source=source,
        source_type=_SOURCE_TYPE.SOURCE_CODE,
        core_ranges=_cores(kernel["cores"]),
        compile_time_args=[word(arg) for arg in kernel["compile_args"]],
        defines=[("TILEWRIGHT_EXACT_CBS", str(sum(1 << cb for cb in kernel["exact_cbs"] or [])))],  # or the kernel cache mixes them up
        runtime_args=_core_args(kernel, word),
        common_runtime_args=common,
        config=_config(kernel),
    )


def _core_args(kernel, word):
    args = {(c["core"]["X"], c["core"]["Y"]): [word(arg) for arg in c["args"]] for c in kernel["core_args"] or []}
    if _PROGRAM["profile"] != "0.59":
        return [(ttnn.CoreCoord(x, y), words) for (x, y), words in args.items()]
    width, height = (1 + max(rect["Last"][axis] for rect in kernel["cores"]) for axis in "XY")
    return [[args.get((x, y), []) for y in range(height)] for x in range(width)]


def _config(kernel):
    reader = kernel["thread"] == "reader"
    if kernel["thread"] != "compute":
        if kernel["noc"] == (0 if reader else 1):
            return ttnn.ReaderConfigDescriptor() if reader else ttnn.WriterConfigDescriptor()
        processor = ttnn.DataMovementProcessor.RISCV_1 if reader else ttnn.DataMovementProcessor.RISCV_0
        return ttnn.DataMovementConfigDescriptor(processor=processor, noc=ttnn.NOC.NOC_1 if reader else ttnn.NOC.NOC_0)
    config = ttnn.ComputeConfigDescriptor()
    config.math_fidelity = _FIDELITIES[kernel["fidelity"]]
    config.math_approx_mode = False
    config.fp32_dest_acc_en = kernel["wide_dst"]
    config.dst_full_sync_en = kernel["full_sync"]
    if exact := kernel["exact_cbs"]:
        modes, old = _DESCRIPTORS.UnpackToDestMode, _PROGRAM["profile"] == "0.59"
        by_cb = [modes.UnpackToDestFp32 if cb in exact else modes.Default for cb in range(32 if old else 64)]
        config.unpack_to_dest_mode = by_cb if old else _DESCRIPTORS.VectorUnpackToDestMode(by_cb)
    return config
