#include "commands.hpp"

#include <ingot/import/import.hpp>
#include <ingot/import/inspect.hpp>

namespace ingot::tool {

std::vector<std::pair<std::string_view, std::span<const import::Flag>>> family_flags() {
  std::vector<std::pair<std::string_view, std::span<const import::Flag>>> flags;
  flags.reserve(import::families.size());
  for (const import::Family& family : import::families) flags.emplace_back(family.name, family.flags);
  return flags;
}

Result<std::string> run_inspect(const Request& request) {
  INGOT_TRY(const import::Checkpoint checkpoint, import::open_checkpoint(request.source, request.weights));
  return request.json ? import::inspect_as_json(checkpoint) : import::inspect_as_text(checkpoint);
}

Result<std::string> run_import(const Request& request) {
  const std::string source = to_string(request.source);
  INGOT_TRY(const import::Outputs outputs, import::Outputs::at(request.stem, request.name));
  INGOT_TRY(const import::Checkpoint checkpoint, import::open_checkpoint(request.source, request.weights));
  INGOT_TRY(const import::Plan plan, about(source, import::make_plan(checkpoint, request.options)));
  INGOT_CHECK(about(source, import::write_outputs(plan, outputs)));

  std::string report = join(source, ": a ", plan.model, " model in the ", checkpoint.format, " format\n");
  for (const std::string& note : plan.notes) report += note + "\n";
  report += join("wrote ", to_string(outputs.header), ", the table '", outputs.name, "' of ", plan.tensors.size(),
                 " tensors\n");
  if (!plan.has_data()) return report + "wrote the header alone: the description came without its weights\n";
  return join(report, "wrote ", to_string(outputs.weights), "\n");
}

Result<std::string> run_verify(const Request& request) {
  const std::string source = to_string(request.source);
  INGOT_TRY(const import::Blob file, import::Blob::open(request.source));
  INGOT_TRY(const Directory directory, about(source, import::verify_ingot(file)));
  return join(source, ": intact; ", directory.tensors.size(), " tensors of a ", directory.model, " model\n");
}

}  // namespace ingot::tool
