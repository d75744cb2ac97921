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
#include <tt-metalium/persistent_kernel_cache.hpp>
#include <tt-metalium/tt_metal.hpp>

using namespace tt::tt_metal;
using nlohmann::json;
using Memory = std::vector<std::shared_ptr<Buffer>>;

namespace {

constexpr uint32_t kScratchAlign = 64;

void step(const std::string& name) {
    static const auto start = std::chrono::steady_clock::now();
    const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;
    std::cout << "\n@tilewright " << elapsed.count() << " " << name << std::endl;
}

template <class Bytes>
Bytes read_file(const std::string& path) {
    Bytes bytes(std::filesystem::file_size(path), 0);
    if (!std::ifstream(path, std::ios::binary).read(reinterpret_cast<char*>(bytes.data()), bytes.size()))
        throw std::runtime_error("cannot read " + path);
    return bytes;
}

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
}

class Launch {
public:
    Launch(IDevice* device, const json& spec, const Memory& buffers) : buffers_(buffers) {
        // Scratch memory is one page in every L1 bank, with room to align it.
        const uint32_t banks = device->allocator()->get_num_banks(BufferType::L1);
        for (const uint32_t size : spec.at("scratch")) {
            const uint32_t page = size + kScratchAlign;
            scratch_.push_back(CreateBuffer(InterleavedBufferConfig{device, uint64_t(page) * banks, page, BufferType::L1}));
        }
        for (const auto& cb : spec.at("cbs")) {
            const uint8_t index = cb.at("index");
            const uint32_t page = cb.at("page_size"), pages = cb.at("pages");
            CircularBufferConfig config(page * pages, {{index, format(cb.at("format"))}});
            CreateCircularBuffer(program, cores(cb.at("cores")), config.set_page_size(index, page));
        }
        // Metalium numbers a core's semaphores in the order they are made.
        for (const auto& on_core : spec.at("semaphores"))
            for (const uint32_t initial : on_core.at("initial")) CreateSemaphore(program, core(on_core.at("core")), initial);
        for (const auto& kernel : spec.at("kernels")) add_kernel(kernel);
    }

    Program program = CreateProgram();

private:
    // An argument is a number, or names the memory whose address it is.
    std::vector<uint32_t> arguments(const json& list) const {
        std::vector<uint32_t> words;
        for (const auto& arg : list) {
            if (arg.contains("buffer"))
                words.push_back(buffers_.at(arg.at("buffer"))->address());
            else if (arg.contains("scratch"))
                words.push_back((scratch_.at(arg.at("scratch"))->address() + kScratchAlign - 1) / kScratchAlign * kScratchAlign);
            else
                words.push_back(arg.at("value"));
        }
        return words;
    }

    void add_kernel(const json& spec) {
        const auto source = read_file<std::string>(spec.at("source"));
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

    const Memory& buffers_;
    Memory scratch_;
};

void run(IDevice* device, const json& manifest, bool compile_only) {
    check_device(device, manifest);
    step("write");
    Memory buffers;
    for (const auto& spec : manifest.at("buffers")) {
        buffers.push_back(CreateBuffer(InterleavedBufferConfig{device, spec.at("size"), spec.at("page_size"), BufferType::DRAM}));
        if (spec.contains("in") && !compile_only) detail::WriteToBuffer(*buffers.back(), read_file<std::vector<uint8_t>>(spec.at("in")));
    }
    int index = 0;
    for (const auto& spec : manifest.at("launches")) {
        const std::string number = std::to_string(index++);
        step("compile " + number);
        Launch launch(device, spec, buffers);
        detail::CompileProgram(device, launch.program);
        if (compile_only || spec.at("kernels").empty()) continue;
        step("run " + number);
        detail::LaunchProgram(device, launch.program);
    }
    step("read");
    for (size_t i = 0; i < buffers.size() && !compile_only; i++) {
        const auto& spec = manifest.at("buffers")[i];
        if (!spec.contains("out")) continue;
        std::vector<uint8_t> bytes;
        detail::ReadFromBuffer(buffers[i], bytes);
        if (!std::ofstream(spec.at("out").get<std::string>(), std::ios::binary).write(reinterpret_cast<const char*>(bytes.data()), bytes.size()).flush())
            throw std::runtime_error("cannot write " + spec.at("out").get<std::string>());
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
    detail::EnablePersistentKernelCache();
    IDevice* device = CreateDevice(0);
    run(device, manifest, compile_only);
    step("close");
    CloseDevice(device);
} catch (const std::exception& e) {
    std::cerr << "error: " << e.what() << std::endl;
    std::_Exit(1);  // Metalium's destructors can hang on a device that was left open
}
