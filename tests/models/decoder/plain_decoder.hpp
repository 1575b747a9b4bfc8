#pragma once

#include <algorithm>
#include <functional>
#include <iterator>
#include <numeric>
#include <span>
#include <string>
#include <vector>

#include <ingot/models/decoder_table.hpp>
#include <ingot/text/token_id.hpp>

#include "support/activation.hpp"
#include "support/transformer.hpp"
#include "support/weights.hpp"

namespace ingot::test {

/// The decoder as plain loops over a whole text, with no cache. Values are row-major `[tokens, channels]`.
struct PlainDecoder {
  using Values = std::vector<float>;

  decoder::Config config;
  RandomWeights& weights;

  Values linear(const std::string& layer, const Values& x, size_t in, bool has_bias = true) {
    const Values& weight = weights[layer + ".weight"];
    const size_t out = weight.size() / in;
    Values y(x.size() / in * out);
    for (size_t at = 0; at < y.size(); ++at) {
      double sum = has_bias ? weights[layer + ".bias"][at % out] : 0;
      for (size_t i = 0; i < in; ++i) sum += static_cast<double>(weight[at % out * in + i]) * x[at / out * in + i];
      y[at] = static_cast<float>(sum);
    }
    return y;
  }

  Values norm(const std::string& layer, Values x) {
    for (size_t at = 0; at < x.size(); at += config.width) {
      const VectorView<float> row(&x[at], config.width);
      std::ranges::copy(plain_layer_norm(row, weights[layer + ".weight"].data(), weights[layer + ".bias"].data()),
                        row.begin());
    }
    return x;
  }

  Values attention(const std::string& block, const Values& x) {
    const size_t width = config.width;
    const size_t size = width / config.heads;
    const Values queries = linear(block + "query", x, width);
    const Values keys = linear(block + "key", x, width);
    const Values values = linear(block + "value", x, width);
    Values gathered(x.size());
    for (size_t at = 0; at < x.size(); at += size) {
      const auto head = [&](const Values& all) {
        return MatrixView<const float>(all.data(), x.size() / width, width).channels({at % width, at % width + size});
      };
      std::ranges::copy(PlainAttention{head(queries), head(keys), head(values)}.row(at / width), &gathered[at]);
    }
    return linear(block + "output", gathered, width);
  }

  Values feed_forward(const std::string& block, const Values& x) {
    Values hidden = linear(block + "expand", x, config.width);
    for (float& value : hidden)
      value = static_cast<float>(reference_activation(config.gelu ? Activation::gelu_tanh : Activation::relu, value));
    return linear(block + "project", hidden, config.hidden);
  }

  Values residual(const std::string& norm_name, Values x, const auto& branch) {
    std::ranges::transform(x, branch(config.post_norm ? x : norm(norm_name, x)), x.begin(), std::plus());
    return config.post_norm ? norm(norm_name, x) : x;
  }

  Values head(const Values& x) {
    const size_t width = config.embedding_width;
    if (config.precision == Precision::f32) return linear("embedding", x, width, false);
    Values scaled = x;
    for (size_t at = 0; at < x.size(); ++at) scaled[at] *= weights["head.deviation"][at % width];
    Values y = linear("head", scaled, width, false);
    const Values& mean = weights["head.mean"];
    for (size_t at = 0; at < y.size(); ++at)
      y[at] += std::inner_product(mean.begin(), mean.end(), &x[at / config.vocabulary * width], 0.F);
    return y;
  }

  Values logits(std::span<const TokenId> tokens) {
    const bool projects = config.embedding_width != config.width;
    Values x;
    for (const TokenId token : tokens) {
      std::copy_n(&weights["embedding.weight"][token * config.embedding_width], config.embedding_width,
                  std::back_inserter(x));
    }
    if (projects) x = linear("project_in", x, config.embedding_width, false);
    std::ranges::transform(x, weights["positions.weight"], x.begin(), std::plus());
    for (size_t index = 0; index < config.layers; ++index) {
      const std::string block = join("blocks.", index, ".");
      x = residual(block + "attention_norm", x, [&](const Values& input) { return attention(block, input); });
      x = residual(block + "feed_forward_norm", x, [&](const Values& input) { return feed_forward(block, input); });
    }
    if (config.final_norm) x = norm("final_norm", x);
    return head(projects ? linear("project_out", x, config.width, false) : x);
  }
};

}  // namespace ingot::test
