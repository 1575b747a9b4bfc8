#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

#include <ingot/core/result.hpp>
#include <ingot/text/pieces.hpp>
#include <ingot/text/utf8.hpp>

namespace ingot::inline INGOT_ABI {

/// Names and jargon for a greedy decoder to favour. It is a tree of the phrases' beginnings, whose arcs are all the
/// pieces that spell a step from one to another, so it does not matter how a model splits a word. It never changes,
/// and any number of streams may share it.
class Phrases {
 public:
  static constexpr float usual_boost = 1;
  static constexpr int most_boost = 10;
  static constexpr size_t most_phrases = 100'000;
  static constexpr size_t most_bytes = 200;  ///< Of one phrase.

  /// The beginnings of phrases that a text ends with, longest first. Node 0 is the empty one, and fills the rest.
  using Match = std::array<std::uint32_t, 8>;

  /// Each phrase is spelt as it is to be written, with single spaces. An error names one that the pieces cannot spell.
  static Result<Phrases> of(std::span<const std::string> phrases, const Pieces& pieces, float boost = usual_boost) {
    if (!is_finite(boost) || boost < 0 || boost > most_boost) return fail("the boost must be from 0 to ", most_boost);
    if (phrases.size() > most_phrases)
      return fail("there are ", phrases.size(), " phrases; the most is ", most_phrases);
    Builder builder(pieces);
    for (size_t index = 0; index < phrases.size(); ++index) {
      INGOT_CHECK(about(join("phrase ", index + 1), builder.add(phrases[index])));
    }
    return Phrases(std::move(builder.nodes), pieces.size(), boost);
  }

  /// Whether this was made for a vocabulary of so many pieces, and uses only ids below `blank`.
  [[nodiscard]] bool fits(size_t piece_count, size_t blank) const noexcept {
    return piece_count == piece_count_ && ids_end_ <= blank;
  }

  /// The token that wins once those that continue a phrase have their bonus, times `weight`. `best` wins without.
  [[nodiscard]] size_t favourite(std::span<const float> scores, size_t best, const Match& match,
                                 float weight) const noexcept {
    float highest = scores[best];
    for_each_node(match, [&](const Node& node) {
      for (const Arc& arc : node.arcs) {
        if (const float score = scores[arc.id] + weight * arc.bonus; score > highest) {
          highest = score;
          best = arc.id;
        }
      }
    });
    return best;
  }

  [[nodiscard]] Match after(size_t id, const Match& match) const noexcept {
    Match next{};
    size_t count = 0;
    for_each_node(match, [&](const Node& node) {
      const auto arc = std::ranges::find(node.arcs, id, &Arc::id);
      if (arc != node.arcs.end() && count + 1 < next.size()) next[count++] = arc->next;
    });
    return next;
  }

  /// These three are about the longest beginning of a match.
  [[nodiscard]] size_t letters(const Match& match) const noexcept { return nodes_[match[0]].letters; }
  [[nodiscard]] bool is_whole(const Match& match) const noexcept { return nodes_[match[0]].is_whole; }
  /// How much less likely than the model's own choice it may be, as a logarithm. A longer list gives chance more tries.
  [[nodiscard]] float worth(const Match& match) const noexcept {
    return boost_ * (8 * static_cast<float>(letters(match)) - 4 * std::log(static_cast<float>(nodes_[0].phrases)));
  }

 private:
  struct Arc {
    std::uint32_t id;
    std::uint32_t next;
    float bonus = 0;
  };

  struct Node {
    size_t letters = 0;
    size_t phrases = 0;  ///< That begin so.
    bool is_whole = false;
    std::vector<Arc> arcs{};
  };

  class Builder {
   public:
    std::vector<Node> nodes{1};

    explicit Builder(const Pieces& pieces) {
      for (std::uint32_t id = 0; id < pieces.size(); ++id) {
        Pieces::State state{.started = true};
        std::string text(pieces.text(id, state));
        if (state.space_waits) text += ' ';
        ids_.emplace(std::move(text), id);
      }
    }

    Result<> add(const std::string& phrase) {
      if (phrase.empty()) return {};
      if (phrase.size() > most_bytes) return fail("it has ", phrase.size(), " bytes; the most is ", most_bytes);
      if (valid_utf8_size(phrase) != phrase.size()) return fail("it is not UTF-8");
      if (std::ranges::any_of(phrase, [](unsigned char byte) { return byte < ' '; })) {
        return fail("it has a control character");
      }
      const bool spelt_as_word = add_path(" " + phrase);
      const bool spelt_inside = needs_no_space(first_character(phrase).code_point) && add_path(phrase);
      if (!spelt_as_word && !spelt_inside) return fail("the model's vocabulary cannot spell '", phrase, "'");
      return {};
    }

   private:
    /// Thai, Lao, Japanese and Chinese.
    static bool needs_no_space(char32_t letter) noexcept {
      return (letter >= 0xe00 && letter <= 0xeff) || (letter >= 0x3040 && letter <= 0x9fff);
    }

    /// Returns whether any pieces spell the whole text.
    bool add_path(const std::string& text) {
      std::vector<std::uint32_t> path{0};
      std::vector<bool> spelt(text.size() + 1);
      spelt[0] = true;
      for (size_t end = 1; end <= text.size(); ++end) {
        const auto [child, is_new] = children_.emplace(std::pair(path.back(), text[end - 1]), nodes.size());
        path.push_back(child->second);
        if (is_new) nodes.push_back({.letters = character_count(text.substr(0, end)) - (text[0] == ' ' ? 1 : 0)});
        for (size_t begin = 0; begin < end; ++begin) {
          const auto [first, last] = ids_.equal_range(text.substr(begin, end - begin));
          if (first == last || !spelt[begin]) continue;
          spelt[end] = true;
          for (auto piece = first; is_new && piece != last; ++piece) {
            nodes[path[begin]].arcs.push_back({piece->second, path[end]});
          }
        }
      }
      for (const std::uint32_t node : path) ++nodes[node].phrases;
      nodes[path.back()].is_whole = true;
      return spelt.back();
    }

    std::unordered_multimap<std::string, std::uint32_t> ids_;
    std::map<std::pair<std::uint32_t, char>, std::uint32_t> children_;
  };

  Phrases(std::vector<Node> nodes, size_t piece_count, float boost)
      : nodes_(std::move(nodes)), piece_count_(piece_count), boost_(boost) {
    for (Node& node : nodes_) {
      for (Arc& arc : node.arcs) {
        arc.bonus = bonus_of(node, nodes_[arc.next], boost);
        ids_end_ = std::max<size_t>(ids_end_, arc.id + 1);
      }
    }
  }

  /// It grows with the letters that already agree, and is shared, as a probability is, among the ways to go on. So a
  /// long list hardly sways how a word begins. The numbers here and in `worth` were tuned on Parakeet.
  static float bonus_of(const Node& from, const Node& to, float boost) noexcept {
    if (to.letters == 0) return 0;
    const float share = static_cast<float>(to.phrases) / static_cast<float>(from.phrases);
    return boost * (8 + 6 * static_cast<float>(std::min<size_t>(from.letters, 4)) + 2 * std::log(share));
  }

  template <class Visit>
  void for_each_node(const Match& match, const Visit& visit) const noexcept {
    for (const std::uint32_t node : match) {
      visit(nodes_[node]);
      if (node == 0) return;
    }
  }

  std::vector<Node> nodes_;
  size_t piece_count_;
  float boost_;
  size_t ids_end_ = 0;
};

}  // namespace ingot::inline INGOT_ABI
