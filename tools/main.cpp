#include <algorithm>
#include <iostream>
#include <string>
#include <vector>

#include <CLI/CLI.hpp>

#include "commands.hpp"

namespace {

using ingot::tool::Request;

void add_source(CLI::App& command, Request& request) {
  command.add_option("SOURCE", request.source, "A checkpoint: a file, or a folder as on the Hugging Face hub")
      ->required()
      ->type_name("");
  command.add_option("--weights", request.weights, "The weights of a description, if they are not beside it")
      ->type_name("FILE");
}

void add_family_flag(CLI::App& command, std::string_view family, const ingot::import::Flag& flag, Request& request) {
  const std::string name(flag.name);
  if (command.get_option_no_throw(name) != nullptr) return;  // Families may share a flag.
  const auto store = [&request, name](const std::vector<std::string>& values) {
    std::string& joined = request.options.flags[name];
    for (const std::string& value : values) joined += (joined.empty() ? "" : ",") + value;
  };
  CLI::Option* option = command.add_option_function<std::vector<std::string>>(name, store, std::string(flag.help));
  option->expected(1, flag.most_values)->allow_extra_args(flag.most_values > 1);
  // This also keeps a list of numbers from swallowing a SOURCE that follows it.
  const auto numeric = [](const std::string& text) {
    return text.find_first_not_of("0123456789.,+-ex ") == std::string::npos ? "" : text + " is not numbers";
  };
  if (flag.most_values > 1) option->check(numeric);
  option->option_text(std::string(flag.placeholder))->group(ingot::join("For ", family));
}

CLI::App* add_import(CLI::App& program, Request& request) {
  CLI::App& command = *program.add_subcommand("import", "Write STEM.ingot and STEM.hpp for a checkpoint");
  command.validate_optional_arguments();
  add_source(command, request);
  command.add_option("-o,--output", request.stem, "The outputs' path without an extension")
      ->required()
      ->type_name("STEM");
  command.add_option("--name", request.name, "The table's C++ name; the default is made from STEM");
  const std::vector<std::string> precisions(ingot::precision_names.begin(), ingot::precision_names.end());
  const auto store_precision = [&request, precisions](const std::string& name) {
    request.options.precision = static_cast<ingot::Precision>(std::ranges::find(precisions, name) - precisions.begin());
  };
  command.add_option_function<std::string>("--precision", store_precision, "The default depends on the model")
      ->check(CLI::IsMember(precisions));
  command.add_option("--labels", request.options.labels, "Class names: one a line, or a config.json")
      ->type_name("FILE");
  command.add_option("--model", request.options.model, "The model family; 'generic' is for your own layers");
  for (const auto& [family, flags] : ingot::tool::family_flags()) {
    for (const ingot::import::Flag& flag : flags) add_family_flag(command, family, flag, request);
  }
  return &command;
}

}  // namespace

int main(int argc, char** argv) {
  Request request;
  CLI::App program("Turns a checkpoint into a C++ header and a weight file.", "ingot");
  program.set_version_flag("--version", "ingot " INGOT_VERSION);
  program.footer("Example: ingot import model.safetensors -o model");
  program.require_subcommand(1);

  CLI::App* inspect = program.add_subcommand("inspect", "List a checkpoint's format, model and tensors");
  add_source(*inspect, request);
  inspect->add_flag("--json", request.json, "Print JSON, with the sum of each tensor");
  const CLI::App* importing = add_import(program, request);
  CLI::App* verify = program.add_subcommand("verify", "Check a .ingot file against its checksum");
  verify->add_option("FILE", request.source, "A .ingot file")->required()->type_name("");

  try {
    program.parse(argc, program.ensure_utf8(argv));
  } catch (const CLI::ParseError& error) {
    return std::min(program.exit(error), 1);
  }
  auto* run = ingot::tool::run_verify;
  if (inspect->parsed()) run = ingot::tool::run_inspect;
  if (importing->parsed()) run = ingot::tool::run_import;
  ingot::Result<std::string> report = ingot::fail(ingot::to_string(request.source), ": out of memory");
  try {
    report = run(request);
  } catch (const std::bad_alloc&) {  // NOLINT(bugprone-empty-catch): unwinding removed the partial outputs
  }
  if (!report) {
    std::cerr << "ingot: " << report.error().message << '\n';
    return 1;
  }
  return std::cout << *report << std::flush ? 0 : 1;
}
