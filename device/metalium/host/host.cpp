// Runs a Tilewright program on TT-Metalium: host [--compile-only] MANIFEST.json
//
// Paths in the manifest are relative to it. As each step starts, the host prints
// "@tilewright SECONDS STEP", so that its parent can say where it stopped.
#include <chrono>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <nlohmann/json.hpp>
#include <tt-metalium/allocator.hpp>
#include <tt-metalium/device.hpp>
#include <tt-metalium/host_api.hpp>
#include <tt-metalium/tt_metal.hpp>
#ifdef TILEWRIGHT_CURRENT_PROFILE
#include <tt-metalium/distributed.hpp>
#else
#include <tt-metalium/persistent_kernel_cache.hpp>
#endif

using namespace tt::tt_metal;
using nlohmann::json;

namespace {

void step(const std::string& name) {
    static const auto start = std::chrono::steady_clock::now();
    const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;
    std::cout << "\n@tilewright " << elapsed.count() << " " << name << std::endl;
}

template <class Bytes>
Bytes read_file(const std::string& path) {
    const auto size = std::filesystem::file_size(path);
    Bytes bytes(size / sizeof(typename Bytes::value_type), 0);
    if (!std::ifstream(path, std::ios::binary).read(reinterpret_cast<char*>(bytes.data()), size))
        throw std::runtime_error("cannot read " + path);
    return bytes;
}

template <class Word>
void write_file(const std::string& path, const std::vector<Word>& words) {
    std::filesystem::create_directories(std::filesystem::absolute(path).parent_path());
    if (!std::ofstream(path, std::ios::binary).write(reinterpret_cast<const char*>(words.data()), words.size() * sizeof(Word)).flush())
        throw std::runtime_error("cannot write " + path);
}

// All that differs between the profiles: opening the device, allocating, writing, launching and reading.
#ifdef TILEWRIGHT_CURRENT_PROFILE
using Memory = std::shared_ptr<distributed::MeshBuffer>;

class Chip {
    std::shared_ptr<distributed::MeshDevice> mesh_ = distributed::MeshDevice::create_unit_mesh(0);

public:
    IDevice* const device = mesh_->get_devices().at(0);

    Memory allocate(BufferType type, uint64_t size, uint64_t page_size, std::optional<DeviceAddr> at = {}) {
        return distributed::MeshBuffer::create(distributed::ReplicatedBufferConfig{.size = size},
                                               {.page_size = page_size, .buffer_type = type}, mesh_.get(), at);
    }
    static const Buffer& buffer(const Memory& memory) { return *memory->get_reference_buffer(); }
    void write(Memory memory, std::vector<uint8_t> bytes) { distributed::EnqueueWriteMeshBuffer(mesh_->mesh_command_queue(), memory, bytes, true); }
    void read(const Memory& memory, std::vector<uint8_t>& bytes) { distributed::ReadShard(mesh_->mesh_command_queue(), bytes, memory, {0, 0}); }
    void compile(Program&) {}  // launching does
    void launch(Program& program) {
        distributed::MeshWorkload workload;
        workload.add_program(distributed::MeshCoordinateRange(mesh_->shape()), std::move(program));
        distributed::EnqueueMeshWorkload(mesh_->mesh_command_queue(), workload, true);
    }
    void close() { mesh_->close(); }
};
#else
using Memory = std::shared_ptr<Buffer>;

class Chip {
public:
    IDevice* const device = (detail::EnablePersistentKernelCache(), CreateDevice(0));

    Memory allocate(BufferType type, uint64_t size, uint64_t page_size, std::optional<DeviceAddr> at = {}) {
        const InterleavedBufferConfig config{device, size, page_size, type};
        return at ? CreateBuffer(config, *at) : CreateBuffer(config);
    }
    static const Buffer& buffer(const Memory& memory) { return *memory; }
    void write(Memory memory, std::vector<uint8_t> bytes) { detail::WriteToBuffer(*memory, bytes); }
    void read(const Memory& memory, std::vector<uint8_t>& bytes) { detail::ReadFromBuffer(memory, bytes); }
    void compile(Program& program) { detail::CompileProgram(device, program); }
    void launch(Program& program) { detail::LaunchProgram(device, program); }
    void close() { CloseDevice(device); }
};
#endif

CoreCoord core(const json& at) { return CoreCoord(at.at("X"), at.at("Y")); }

CoreRangeSet cores(const json& rects) {
    std::set<CoreRange> ranges;
    for (const auto& rect : rects) ranges.emplace(core(rect.at("First")), core(rect.at("Last")));
    return CoreRangeSet(ranges);
}

tt::DataFormat format(const std::string& name) {
    static const std::map<std::string, tt::DataFormat> formats = {
        {"bf16", tt::DataFormat::Float16_b}, {"f16", tt::DataFormat::Float16},    {"f32", tt::DataFormat::Float32},
        {"bfp_bf8", tt::DataFormat::Bfp8_b}, {"bfp_bf4", tt::DataFormat::Bfp4_b}, {"si32", tt::DataFormat::Int32},
        {"u32", tt::DataFormat::UInt32},     {"u16", tt::DataFormat::UInt16},     {"u8", tt::DataFormat::UInt8}};
    return formats.at(name);
}

// The kernels have NoC coordinates and the number of banks built in.
void check_device(IDevice* device, const json& manifest) {
    const std::string chip = device->arch() == tt::ARCH::BLACKHOLE ? "blackhole" : "wormhole";
    if (chip != manifest.at("chip"))
        throw std::runtime_error("the program is for " + manifest.at("chip").get<std::string>() + ", but the device is " + chip);
    const CoreCoord grid = device->compute_with_storage_grid_size();
    for (const auto& used : manifest.at("cores")) {
        const CoreCoord at = core(used.at("logical"));
        if (at.x >= grid.x || at.y >= grid.y)
            throw std::runtime_error("the program uses core " + at.str() + ", but the device's grid is " + std::to_string(grid.x) +
                                     "x" + std::to_string(grid.y) + ": build it for chip.WithGrid");
        if (device->worker_core_from_logical_core(at) != core(used.at("noc")))
            throw std::runtime_error("the device's NoC coordinates are not the usual ones: is coordinate translation off?");
    }
    if (device->allocator()->get_num_banks(BufferType::DRAM) != manifest.at("dram_banks"))
        throw std::runtime_error("the device has another number of DRAM banks than the program was built for");
    if (device->l1_size_per_core() != manifest.at("l1_size"))
        throw std::runtime_error("the device's L1 has another size than the program was built for");
    const uint32_t base = device->allocator()->get_base_allocator_addr(HalMemType::L1);
    for (const auto& launch : manifest.at("launches"))
        if (const uint32_t most = launch.at("max_l1_base"); base > most)
            throw std::runtime_error("this Metalium keeps " + std::to_string(base) + " bytes of L1 for itself, but the program leaves it " +
                                     std::to_string(most) + ": use smaller CBs or buffers");
}

// A buffer while it is on the device. Metalium places one in DRAM; the manifest places one in L1.
class Tensor {
public:
    Tensor(Chip& chip, const json& spec) : chip_(chip), spec_(spec) {
        if (!spec.contains("l1")) dram_ = chip.allocate(BufferType::DRAM, spec.at("size"), spec.at("page_size"));
    }

    uint32_t address() const { return dram_ ? dram_->address() : spec_.at("l1").at("address").get<uint32_t>(); }

    void upload() const {
        if (dram_) return chip_.write(dram_, read_file<std::vector<uint8_t>>(spec_.at("in")));
        const auto words = read_file<std::vector<uint32_t>>(spec_.at("in"));
        auto next = words.begin();
        for (const auto& at : banks()) {
            std::vector<uint32_t> bank(next, next + bank_size() / sizeof(uint32_t));
            detail::WriteToDeviceL1(chip_.device, core(at), address(), bank);
            next += bank.size();
        }
    }

    void download() const {
        if (dram_) {
            std::vector<uint8_t> bytes;
            chip_.read(dram_, bytes);
            return write_file(spec_.at("out"), bytes);
        }
        std::vector<uint32_t> words, bank;
        for (const auto& at : banks()) {
            detail::ReadFromDeviceL1(chip_.device, core(at), address(), bank_size(), bank);
            words.insert(words.end(), bank.begin(), bank.end());
        }
        write_file(spec_.at("out"), words);
    }

private:
    const json& banks() const { return spec_.at("l1").at("cores"); }
    uint32_t bank_size() const { return spec_.at("size").get<size_t>() / banks().size(); }

    Chip& chip_;
    const json& spec_;
    Memory dram_;
};

using Tensors = std::map<size_t, Tensor>;

class Launch {
public:
    Launch(Chip& chip, const json& spec, const Tensors& tensors) : tensors_(tensors) {
        for (const auto& cb : spec.at("cbs")) {
            const uint8_t index = cb.at("index");
            const uint32_t page = cb.at("page_size"), size = page * cb.at("pages").get<uint32_t>();
            CircularBufferConfig config(size, {{index, format(cb.at("format"))}});
            if (cb.contains("address")) {  // Metalium takes it from a buffer, which need not own the memory
                const uint64_t banks = chip.device->allocator()->get_num_banks(BufferType::L1);
                shards_.push_back(chip.allocate(BufferType::L1, size * banks, size, cb.at("address").get<DeviceAddr>()));
                config.set_globally_allocated_address(Chip::buffer(shards_.back()));
            }
            CreateCircularBuffer(program, cores(cb.at("cores")), config.set_page_size(index, page));
        }
        // Metalium numbers a core's semaphores in the order they are made.
        for (const auto& on_core : spec.at("semaphores"))
            for (const uint32_t initial : on_core.at("initial")) CreateSemaphore(program, core(on_core.at("core")), initial);
        for (const auto& kernel : spec.at("kernels")) add_kernel(kernel);
    }

    Program program = CreateProgram();

private:
    // An argument is a number, or names the buffer whose address it is.
    std::vector<uint32_t> arguments(const json& list) const {
        std::vector<uint32_t> words;
        for (const auto& arg : list)
            words.push_back(arg.contains("buffer") ? tensors_.at(arg.at("buffer")).address() : arg.at("value").get<uint32_t>());
        return words;
    }

    void add_kernel(const json& spec) {
        const auto source = "#line 1 " + spec.at("source").dump() + "\n" + read_file<std::string>(spec.at("source"));  // errors then name it
        const auto where = cores(spec.at("cores"));
        const auto compile_args = arguments(spec.at("compile_args"));
        KernelHandle kernel;
        if (spec.at("thread") == "compute") {
            static const MathFidelity by_phases[] = {MathFidelity::LoFi, MathFidelity::HiFi2, MathFidelity::HiFi3, MathFidelity::HiFi4};
            std::vector<UnpackToDestMode> unpack(NUM_CIRCULAR_BUFFERS, UnpackToDestMode::Default);
            for (const int cb : spec.at("exact_cbs")) unpack.at(cb) = UnpackToDestMode::UnpackToDestFp32;
            kernel = CreateKernelFromString(program, source, where, ComputeConfig{
                .math_fidelity = by_phases[spec.at("fidelity").get<int>() - 1],
                .fp32_dest_acc_en = spec.at("wide_dst"),
                .dst_full_sync_en = spec.at("full_sync"),
                .unpack_to_dest_mode = unpack,
                .math_approx_mode = false,
                .compile_args = compile_args,
                .defines = {{"TILEWRIGHT_EXACT_CBS", std::to_string(std::hash<json>{}(spec.at("exact_cbs")))}}});  // or the kernel cache mixes them up
        } else {
            kernel = CreateKernelFromString(program, source, where, DataMovementConfig{
                .processor = spec.at("thread") == "reader" ? DataMovementProcessor::RISCV_1 : DataMovementProcessor::RISCV_0,
                .noc = NOC(spec.at("noc").get<int>()),
                .compile_args = compile_args});
        }
        for (const auto& on_core : spec.at("core_args")) SetRuntimeArgs(program, kernel, core(on_core.at("core")), arguments(on_core.at("args")));
        if (!spec.at("common_args").empty()) SetCommonRuntimeArgs(program, kernel, arguments(spec.at("common_args")));
    }

    const Tensors& tensors_;
    std::vector<Memory> shards_;
};

void launch_with_alarms(Chip& chip, Program& program, const json& alarms) {
    std::vector<uint32_t> word = {0};
    for (const auto& alarm : alarms)
        for (const auto& at : alarm.at("cores")) detail::WriteToDeviceL1(chip.device, core(at), alarm.at("address"), word);
    chip.launch(program);
    for (const auto& alarm : alarms)
        for (const auto& at : alarm.at("cores")) {
            detail::ReadFromDeviceL1(chip.device, core(at), alarm.at("address"), sizeof(uint32_t), word);
            if (word.at(0) != 0)
                throw std::runtime_error("an address from data was out of bounds on core " + core(at).str() + ", in the kernel at " +
                                         alarm.at("kernel").get<std::string>() + ": sim.Run says more");
        }
}

void run(Chip& chip, const json& manifest, bool compile_only) {
    check_device(chip.device, manifest);
    const json &buffers = manifest.at("buffers"), &launches = manifest.at("launches");
    Tensors tensors;
    for (size_t index = 0; index < launches.size(); index++) {
        step("write");
        for (size_t i = 0; i < buffers.size(); i++) {
            if (buffers[i].at("first") != index) continue;
            const Tensor& tensor = tensors.try_emplace(i, chip, buffers[i]).first->second;
            if (buffers[i].contains("in") && !compile_only) tensor.upload();
        }
        step("compile " + std::to_string(index));
        Launch launch(chip, launches[index], tensors);
        chip.compile(launch.program);
        if (!compile_only && !launches[index].at("kernels").empty()) {
            step("run " + std::to_string(index));
            launch_with_alarms(chip, launch.program, launches[index].value("alarms", json::array()));
        }
        step("read");
        for (size_t i = 0; i < buffers.size(); i++) {
            if (buffers[i].at("last") != index) continue;
            if (buffers[i].contains("out") && !compile_only) tensors.at(i).download();
            tensors.erase(i);
        }
    }
}

}  // namespace

int main(int argc, char** argv) try {
    const bool compile_only = argc == 3 && std::string(argv[1]) == "--compile-only";
    if (argc != 2 && !compile_only) throw std::runtime_error("usage: host [--compile-only] MANIFEST.json");
    const auto path = std::filesystem::absolute(argv[argc - 1]);
    std::filesystem::current_path(path.parent_path());
    const auto manifest = json::parse(read_file<std::string>(path));

    step("open");
    Chip& chip = *new Chip;  // never destroyed: see below
    run(chip, manifest, compile_only);
    step("close");
    chip.close();
} catch (const std::exception& e) {
    std::cerr << "error: " << e.what() << std::endl;
    std::_Exit(1);  // Metalium's destructors can hang on a device that was left open
}
