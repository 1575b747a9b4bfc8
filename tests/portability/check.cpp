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

/// `Difference` alone would miss a NaN under -ffast-math.
bool all_finite(std::span<const float> values) {
  return !values.empty() && std::ranges::all_of(values, [](float value) { return is_finite(value); });
}

template <class Family>
Result<> compare_targets(const typename Family::Model& model, std::span<const float> expected) {
  for (const Target target : all_targets) {
    if (!is_available(target)) continue;
    cap_target(target);
    const std::vector<float> output = Family::run(model, {}, false);
    if (active_target() != target) return fail("another part of the process changed the target");
    if (!all_finite(output) || output.size() != expected.size()) return fail("the output is not whole and finite");
    const double error = Difference(output, expected).relative;
    std::printf("%-14s %-10s %.1e\n", Family::name, std::string(name_of(target)).c_str(), error);
    if (error > Family::bound) return fail("the output differs by more than its bound");
  }
  return {};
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
Result<> check(std::string_view mode, const Path& folder) {
  const Path weights_path = folder / join(Family::name, ".ingot");
  const Path output_path = folder / join(Family::name, ".f32");
  if (mode == "record") return record<Family>(weights_path, output_path);

  // The copy has a name that no 8-bit code page can spell.
  Path copy_path = u8"mod\u00e8le \u6a21\u578b ";
  copy_path += weights_path.filename();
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
  if (!all_finite(Family::run(model, {}, true))) return fail("a long input's output is not finite");
  return {};
}

template <class Family>
int status_of(std::string_view mode, const Path& folder) {
  const Result<> result = check<Family>(mode, folder);
  if (!result) std::printf("%s FAILED: %s\n", Family::name, result.error().message.c_str());
  std::fflush(stdout);
  return result ? 0 : 1;
}

}  // namespace
}  // namespace ingot::test

int check_models(const char* mode, const char* folder) {
  using namespace ingot::test;
  int status = status_of<Vision>(mode, folder);
  status |= status_of<Recognizer>(mode, folder);
  status |= status_of<Vocoder>(mode, folder);
  return status | status_of<Language>(mode, folder);
}
