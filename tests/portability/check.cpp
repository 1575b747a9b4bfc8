#include "check.hpp"

#include <algorithm>
#include <array>
#include <cstdio>
#include <span>
#include <string>
#include <string_view>
#include <thread>
#include <vector>

// On Windows this brings <windows.h>, whose macros the models' headers must survive.
#include <ingot/core/atomic_file.hpp>
#include <ingot/core/thread_pool.hpp>

#include "families.hpp"
#include "support/errors.hpp"
#include "trained.hpp"

namespace ingot::test {
namespace {

Result<> write_file(const Path& path, Bytes bytes) {
  AtomicFile file(path);
  file.write(bytes);
  return file.commit();
}

template <class Family>
Result<> record(const Path& weights_path, const Path& output_path) {
  RandomWeights weights(Family::table);
  if constexpr (requires { Family::adjust(weights); }) Family::adjust(weights);
  INGOT_CHECK(write_file(weights_path, weights.file()));
  INGOT_TRY(const auto model, load<typename Family::Model>(weights_path));
  const std::vector<float> output = Family::run(model, {}, false);
  return write_file(output_path, std::as_bytes(std::span(output)));
}

/// Prints what `measure` returns on each available target, which must be within `bound`.
Result<> check_targets(const char* name, double bound, const auto& measure) {
  for (const Target target : all_targets) {
    if (!is_available(target)) continue;
    cap_target(target);
    INGOT_TRY(const double error, measure());
    if (active_target() != target) return fail("another part of the process changed the target");
    std::printf("%-14s %-10s %.1e\n", name, std::string(name_of(target)).c_str(), error);
    if (error > bound) return fail("the output differs by more than its bound");
  }
  return {};
}

template <class Family>
Result<> compare_targets(const typename Family::Model& model, std::span<const float> expected) {
  return check_targets(Family::name, Family::bound, [&]() -> Result<double> {
    const std::vector<float> output = Family::run(model, {}, false);
    if (!is_finite_output(output) || output.size() != expected.size())
      return fail("the output is not whole and finite");
    return Difference(output, expected).relative;
  });
}

template <class Family>
Result<> compare_threads(const typename Family::Model& model) {
  ThreadPool pool;
  std::array<std::vector<float>, 16> outputs;
  std::vector<std::thread> callers;
  callers.reserve(outputs.size());
  for (auto& output : outputs) callers.emplace_back([&] { output = Family::run(model, pool, false); });
  for (std::thread& caller : callers) caller.join();
  const auto equal = std::ranges::count(outputs, Family::run(model, {}, false));
  if (equal != std::ssize(outputs)) return fail("threads changed the output");
  return {};
}

template <class Family>
Result<> check(std::string_view mode, std::string_view folder) {
  const Path weights_path = file_in(folder, Family::name, ".ingot");
  const Path output_path = file_in(folder, Family::name, ".f32");
  if (mode == "record") return record<Family>(weights_path, output_path);

  // The copy has a name that no 8-bit code page can spell.
  Path copy_path = weights_path;
  copy_path += u8" mod\u00e8le \u6a21\u578b";
  INGOT_TRY(const MappedFile weights, MappedFile::open(weights_path));
  INGOT_CHECK(write_file(copy_path, weights.bytes()));
  INGOT_TRY(const auto model, load<typename Family::Model>(copy_path));

  INGOT_TRY(const MappedFile recorded, MappedFile::open(output_path));
  const Bytes bytes = recorded.bytes();
  INGOT_CHECK(
      compare_targets<Family>(model, {reinterpret_cast<const float*>(bytes.data()), bytes.size() / sizeof(float)}));
  if (mode == "compare") return {};
  if (mode == "threads") return compare_threads<Family>(model);
  if (mode != "long") return fail("there is no mode ", mode);
  if (!is_finite_output(Family::run(model, {}, true))) return fail("a long input's output is not finite");
  return {};
}

template <class Trained>
Result<> check_gate(std::string_view folder) {
  const Path path = file_in(folder, Trained::name, ".ingot");
  if (!std::filesystem::exists(path)) {
    std::printf("%-14s SKIPPED: there is no %s\n", Trained::name, to_string(path).c_str());
    return {};
  }
  INGOT_TRY(const auto model, load<typename Trained::Model>(path));
  return check_targets(Trained::name, Trained::gate, [&] { return Trained::error(model, join(folder, "/data")); });
}

/// Maps the end of a file from an offset that is no multiple of any system's pages.
Result<> check_descriptor(std::string_view folder) {
  constexpr size_t offset = 70'001;
  const Path path = file_in(folder, Language::name, ".ingot");
  INGOT_TRY(const MappedFile whole, MappedFile::open(path));
  const std::string_view expected = as_text(whole.bytes()).substr(offset);
  std::FILE* const file = std::fopen(to_string(path).c_str(), "rb");
  if (file == nullptr) return fail(to_string(path), ": cannot be opened");
  const Result<MappedFile> part = MappedFile::open(fileno(file), offset, expected.size());
  const Result<MappedFile> too_much = MappedFile::open(fileno(file), offset, expected.size() + 1);
  std::fclose(file);
  INGOT_CHECK(part);
  if (as_text(part->bytes()) != expected) return fail("the bytes differ");
  if (too_much) return fail("bytes past the end were mapped");
  return {};
}

int status_of(const char* name, const Result<>& result) {
  if (!result) std::printf("%s FAILED: %s\n", name, result.error().message.c_str());
  std::fflush(stdout);
  return result ? 0 : 1;
}

template <class... Families>
int status_of_families(std::string_view mode, std::string_view folder) {
  int status = 0;
  ((status |= status_of(Families::name, check<Families>(mode, folder))), ...);
  return status;
}

template <class... Trained>
int status_of_gates(std::string_view folder) {
  int status = 0;
  ((status |= status_of(Trained::name, check_gate<Trained>(folder))), ...);
  return status;
}

}  // namespace
}  // namespace ingot::test

int check_models(const char* mode, const char* folder) {
  using namespace ingot::test;
  const int status = std::string_view(mode) == "record"
                         ? 0
                         : status_of("descriptor", check_descriptor(folder)) |
                               status_of_gates<TrainedVision, TrainedRecognizer, TrainedVocoder>(folder);
  return status | status_of_families<Vision, Recognizer, Vocoder, Language>(mode, folder);
}
