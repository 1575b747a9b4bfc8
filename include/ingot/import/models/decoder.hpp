#pragma once

#include <algorithm>
#include <cmath>
#include <memory>
#include <vector>

#include <ingot/import/byte_level_bpe.hpp>
#include <ingot/import/models/decoder_settings.hpp>

namespace ingot::inline INGOT_ABI::import {

namespace decoder_import {

struct ColumnStatistics {
  Values mean;
  Values deviation;  ///< Never 0, so that it can be divided by.
};

inline ColumnStatistics statistics_of(const Values& matrix, size_t columns) {
  std::vector<double> sums(columns);
  std::vector<double> squares(columns);
  for (size_t row = 0; row < matrix.size(); row += columns) {
    for (size_t column = 0; column < columns; ++column) {
      const double value = matrix[row + column];
      sums[column] += value;
      squares[column] += value * value;
    }
  }
  constexpr double least_variance = 1e-24;
  const double rows = static_cast<double>(matrix.size()) / static_cast<double>(columns);
  ColumnStatistics statistics;
  for (size_t column = 0; column < columns; ++column) {
    const double mean = sums[column] / rows;
    statistics.mean.push_back(static_cast<float>(mean));
    statistics.deviation.push_back(
        static_cast<float>(std::sqrt(std::max(squares[column] / rows - mean * mean, least_variance))));
  }
  return statistics;
}

/// The tensor `head.weight`, `head.mean` or `head.deviation` of a `StandardizedHead`.
inline LazyTensor head_tensor(const Descriptor& wanted, const LazyTensor& embedding) {
  const auto compute = [name = std::string(wanted.name), columns = embedding.shape[1]](Values matrix) {
    const auto [mean, deviation] = statistics_of(matrix, columns);
    if (name != "head.weight") return name == "head.mean" ? mean : deviation;
    for (size_t row = 0; row < matrix.size(); row += columns) {
      for (size_t at = 0; at < columns; ++at) matrix[row + at] = (matrix[row + at] - mean[at]) / deviation[at];
    }
    return matrix;
  };
  return derive(wanted.shape, compute, embedding);
}

/// The two copies may have been rounded differently, by at most an 8-bit step.
inline Result<> check_tied(const LazyTensor& embedding, const Result<LazyTensor>& head) {
  if (!head || !head->has_data()) return {};
  const Values first = embedding.read();
  float largest = 0;
  for (const float value : first) largest = std::max(largest, std::abs(value));
  const auto is_close = [&](float a, float b) { return !(std::abs(a - b) > largest / int8_limit); };
  if (head->shape == embedding.shape && std::ranges::equal(first, head->read(), is_close)) return {};
  return fail("its output head differs from its embedding; only tied heads are supported");
}

/// Follows the model's own description of its table, so the two cannot drift apart.
inline Result<> plan_tensors(const Roles& roles, const decoder::Config& config, Plan& plan) {
  INGOT_TRY(const LazyTensor embedding, roles.find("embedding.weight"));
  INGOT_CHECK(check_tied(embedding, roles.head()));
  const bool embedding_is_head = decoder::precision_of(config) == Precision::f32;
  const auto table = std::make_unique<const TableBuilder>(describe(config));
  for (const auto& [entry, shape, precision] : table->entries()) {
    const std::string name(entry);
    INGOT_TRY(const LazyTensor found,
              name.starts_with("head.") ? head_tensor({name, shape}, embedding) : roles.find(name));
    const bool fits = found.shape == shape || (shape.rank == 1 && found.shape.size() == shape.size());
    if (!fits)
      return fail("the tensor for ", name, " is ", to_string(found.shape), ", but should be ", to_string(shape));
    if (shape.rank == 2 && name != "positions.weight" && (name != "embedding.weight" || embedding_is_head)) {
      plan.add_packed(name, found, precision);
    } else {
      plan.add(name, *reshaped(found, shape));
      // Beside 8-bit matrices, 16 bits lose nothing, and save a quarter of GPT-2's file.
      if (name == "embedding.weight") plan.tensors.back().type = DataType::f16;
    }
  }
  return {};
}

inline Result<Plan> make_plan(const Checkpoint& checkpoint, const Options& options) {
  const std::optional<Roles> roles = Roles::recognize(checkpoint);
  if (!roles) return fail("its tensors are not those of OPT or GPT-2");
  if (!options.labels.empty()) return fail("--labels does not apply to a decoder");
  Plan plan{std::string(decoder::model_name)};
  INGOT_TRY(const Json stated, checkpoint.json("config.json"));
  INGOT_TRY(const decoder::Config config, read_config(checkpoint, *roles, stated, options, plan));
  INGOT_TRY(const auto conventions, read_conventions(checkpoint, *roles, stated, config.vocabulary, plan));
  for (const Setting& setting : settings_of(config, conventions)) plan.set(setting);
  if (decoder::precision_of(config) != config.precision) plan.notes.emplace_back("a model this narrow stays in f32");
  if (decoder::precision_of(config) == Precision::int4) {
    plan.notes.emplace_back("int4 has a visible cost: it changes a quarter of GPT-2's likeliest tokens");
  }
  INGOT_CHECK(plan_tensors(*roles, config, plan));
  INGOT_CHECK(plan_byte_level_bpe(checkpoint, config.vocabulary, plan));
  return plan;
}

}  // namespace decoder_import

inline constexpr Family decoder_family{
    decoder::model_name,
    [](const Checkpoint& checkpoint) { return decoder_import::Roles::recognize(checkpoint).has_value(); },
    decoder_import::make_plan, decoder_import::flags};

}  // namespace ingot::inline INGOT_ABI::import
