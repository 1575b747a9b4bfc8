#pragma once

// What the example programs have in common: flags, loading, output, Ctrl-C and exit status.

#include <chrono>
#include <exception>
#include <iostream>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include <CLI/CLI.hpp>
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <ingot/core/progress.hpp>
#include <ingot/core/thread_pool.hpp>
#include <ingot/simd/target.hpp>
#include <ingot/weights/load.hpp>

#include "interruption.hpp"
#include "progress.hpp"

namespace example {

using Json = nlohmann::ordered_json;

/// How long `work()` takes.
double seconds_of(const auto& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

class Program {
 public:
  /// `name` is the folder in examples/; `usage` is a sample of arguments, for --help.
  Program(std::string name, const std::string& description, std::string_view usage)
      : name_(std::move(name)), flags_(description, "ingot-" + name_) {
    flags_.footer(fmt::format("Example: ingot-{} {}\nINGOT_TARGET=avx2 caps the instruction set.", name_, usage));
    flags_.set_version_flag("--version", fmt::format("ingot-{} {}", name_, INGOT_VERSION));
    flags_.add_option("-m,--model", model_, "Weights, from `ingot import`")
        ->type_name("FILE")
        ->required(model_.empty());
    flags_.add_option("--threads", threads_, "Default, and most: the cores that the process may use")
        ->check(CLI::Range(1, 4096))
        ->option_text("N");
    flags_.add_flag("--json", json_, "Print one JSON object a line for each input");
    flags_.add_flag("--progress", progress_.in_lines, "Print percentages to standard error, a line each, not a bar");
  }

  /// For a program's own flags.
  CLI::App& flags() { return flags_; }

  /// Reads the arguments, loads the first of `Models` that fits the file, and calls `work(model, pool)`, which returns
  /// a `Result<>`. Returns the exit status.
  template <class... Models>
  int run(int argc, char** argv, const auto& work) {
    try {
      flags_.parse(argc, flags_.ensure_utf8(argv));
      const auto loaded = ingot::load_any<Models...>(model_);
      if (!loaded) return refuse_model(loaded.error());
      ingot::ThreadPool pool(threads_);
      threads_ = pool.concurrency();
      catch_interruption();
      check(std::visit([&](const auto& model) -> ingot::Result<> { return work(model, pool); }, *loaded));
    } catch (const CLI::ParseError& error) {
      return flags_.exit(error) == 0 ? 0 : 1;
    } catch (const std::exception& error) {
      check(ingot::fail(error.what()));
    }
    if (!std::cout.flush()) check(ingot::fail("standard output cannot be written"));
    end_if_interrupted();
    return failed_ ? 1 : 0;
  }

  /// Calls `work(input)`, which returns a `Result<>`, for every input; an error is printed and the rest still run.
  /// It fails only if it is cancelled.
  ingot::Result<> for_each(const std::vector<ingot::Path>& inputs, const auto& work) {
    input_count_ = inputs.size();
    for (inputs_done_ = 0; inputs_done_ < inputs.size(); ++inputs_done_) {
      INGOT_CHECK(progress(0));
      const ingot::Result<> result = work(inputs[inputs_done_]);
      if (!interrupted) check(result);
    }
    INGOT_CHECK(progress(0));
    progress_.hide();
    return {};
  }

  /// Shows how much of the current input is done, from 0 to 1. After Ctrl-C it fails, so that the work unwinds.
  ingot::Result<> progress(double share) {
    if (interrupted) return ingot::fail("cancelled");
    progress_.show((static_cast<double>(inputs_done_) + share) / static_cast<double>(input_count_));
    return {};
  }
  ingot::Result<> progress(ingot::Progress count) {
    return progress(static_cast<double>(count.done) / static_cast<double>(count.total));
  }

  /// Text for a person, which --json drops.
  void print(std::string_view text) {
    if (json_ || text.empty()) return;
    progress_.hide(!text.ends_with('\n'));
    std::cout << text << std::flush;
  }

  /// One input's line for --json. `seconds` is the model's time, and `fields` an object with the results.
  void report(std::string_view input, double seconds, const Json& fields) {
    seconds_ += seconds;
    if (!json_) return;
    Json line{{"input", input}, {"seconds", seconds}};
    line.update(fields);
    progress_.hide();
    std::cout << line.dump(-1, ' ', false, Json::error_handler_t::replace) << '\n' << std::flush;
  }

  /// The sum of all reported times.
  [[nodiscard]] double seconds() const { return seconds_; }

  /// The closing line: `speed`, then the target and the threads.
  void close(std::string_view speed) {
    progress_.hide();
    std::cerr << fmt::format("{} ({}, {} thread{})\n", speed, name_of(ingot::active_target()), threads_,
                             threads_ == 1 ? "" : "s");
  }

  /// Prints an error, which also makes the exit status 1.
  void check(const ingot::Result<>& result) {
    if (result) return;
    progress_.hide();
    std::cerr << fmt::format("ingot-{}: {}\n", name_, result.error().message);
    failed_ = true;
  }

 private:
  int refuse_model(const ingot::Error& error) {
    check(error);
    // A missing or damaged file is not cured by another build.
    const auto file = ingot::MappedFile::open(model_);
    if (file && ingot::parse_directory(ingot::ingot_data(file->bytes()))) {
      std::cerr << fmt::format(
          "For another checkpoint or precision of this family, build the example against it:\n"
          "  cmake -S examples/{} -B DIR -DCHECKPOINT=PATH [-DIMPORT_OPTIONS=\"--precision P\"] && cmake --build DIR\n",
          name_);
    }
    return 1;
  }

  std::string name_;
  CLI::App flags_;
#ifdef CHECKPOINT_FILE
  ingot::Path model_ = CHECKPOINT_FILE;
#else
  ingot::Path model_;
#endif
  std::size_t threads_ = ingot::available_cores();
  bool json_ = false;
  bool failed_ = false;
  double seconds_ = 0;
  std::size_t input_count_ = 1;
  std::size_t inputs_done_ = 0;
  Progress progress_;
};

}  // namespace example
