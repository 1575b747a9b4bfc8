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
#include <ingot/text/letter_case.hpp>
#include <ingot/text/pieces.hpp>
#include <ingot/text/utf8.hpp>

namespace ingot::inline INGOT_ABI {

/// Names and jargon for a `Search` to favour. It is a tree of the phrases' beginnings, whose arcs are all the pieces
/// that spell a step from one to another, so it does not matter how a model splits a word. It never changes, and any
/// number of streams may share it.
class Phrases {
 public:
  static constexpr float usual_boost = 1;
  static constexpr int most_boost = 10;
  static constexpr size_t most_phrases = 100'000;
  static constexpr size_t most_bytes = 200;  ///< Of one phrase.

  /// A beginning of phrases.
  using Place = std::uint32_t;
  static constexpr Place root = 0;
  /// The beginnings that a text ends with, longest first. The root fills the rest.
  using Match = std::array<Place, 8>;

  /// Each phrase is spelt as it is to be written, with single spaces. An error names one that the pieces cannot spell.
  static Result<Phrases> of(std::span<const std::string> phrases, const Pieces& pieces, float boost = usual_boost) {
    if (!is_finite(boost) || boost < 0 || boost > most_boost) return fail("the boost must be from 0 to ", most_boost);
    if (phrases.size() > most_phrases)
      return fail("there are ", phrases.size(), " phrases; the most is ", most_phrases);
    Builder builder(pieces);
    for (size_t index = 0; index < phrases.size(); ++index) {
      INGOT_CHECK(about(join("phrase ", index + 1), builder.add(phrases[index])));
    }
    return Phrases(std::move(builder), boost);
  }

  /// Whether this was made for a vocabulary of so many pieces, and uses only ids below `blank`.
  [[nodiscard]] bool fits(size_t piece_count, size_t blank) const noexcept {
    return piece_count == follows_word_.size() && ids_end_ <= blank;
  }

  /// Calls `visit(id, place)` for each token that continues a match, and if `may_begin`, that begins a phrase.
  void for_each_arc(const Match& match, bool may_begin, const auto& visit) const noexcept {
    for (const Place place : match) {
      if (place == root && !may_begin) return;
      for (const Arc& arc : nodes_[place].arcs) visit(arc.id, arc.next);
      if (place == root) return;
    }
  }

  [[nodiscard]] Match after(size_t id, const Match& match) const noexcept {
    Match next{};
    size_t count = 0;
    for_each_arc(match, true, [&](size_t arc_id, Place place) {
      if (arc_id == id && count + 1 < next.size()) next[count++] = place;
    });
    return next;
  }

  /// How much less likely than the model's own words the phrase that a match ends with may be, as a logarithm.
  [[nodiscard]] float worth(const Match& match) const noexcept {
    float most = 0;
    for (const Place place : match) most = std::max(most, nodes_[place].worth);
    return most;
  }

  /// The same for a beginning, to be worth following.
  [[nodiscard]] float hope(Place place) const noexcept { return nodes_[place].hope; }

  /// Whether a token leaves the word before it as it is.
  [[nodiscard]] bool follows_word(size_t id) const noexcept { return id >= follows_word_.size() || follows_word_[id]; }

  /// The best of those. The last of the `scores` is the blank's.
  [[nodiscard]] size_t best_after_word(std::span<const float> scores) const noexcept {
    size_t best = 0;
    for (size_t id = 1; id + 1 < scores.size(); ++id) {
      if (follows_word(id) && (!follows_word(best) || scores[id] > scores[best])) best = id;
    }
    return best;
  }

 private:
  struct Arc {
    std::uint32_t id;
    Place next;
  };

  /// Whether a phrase ends at a node, and how it is spelt.
  enum class Ending : std::uint8_t { none, in_another_case, as_given };

  struct Node {
    Place parent = root;
    size_t letters = 0;
    size_t pieces = 0;   ///< The fewest that spell it.
    size_t phrases = 0;  ///< That begin so.
    Ending ending = Ending::none;
    float worth = 0;
    float hope = 0;
    std::vector<Arc> arcs{};
  };

  class Builder {
   public:
    std::vector<Node> nodes{1};
    std::vector<bool> follows_word;

    explicit Builder(const Pieces& pieces) {
      for (std::uint32_t id = 0; id < pieces.size(); ++id) {
        Pieces::State state{.started = true};
        std::string text(pieces.text(id, state));
        if (state.space_waits) text += ' ';
        follows_word.push_back(text.empty() || !continues_word(first_character(text)));
        longest_piece_ = std::max(longest_piece_, text.size());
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
      // The first form that the model can write stands for the phrase.
      Ending ending = Ending::as_given;
      for (const std::string& form : {phrase, in_lower_case(phrase), capitalised(phrase)}) {
        const bool as_word = add_path(" " + form, ending);
        const bool inside = needs_no_space(first_character(form).code_point) && add_path(form, ending);
        if (as_word || inside) ending = Ending::in_another_case;
      }
      if (ending == Ending::as_given) return fail("the model's vocabulary cannot spell '", phrase, "'");
      return {};
    }

   private:
    /// Thai, Lao, Japanese and Chinese.
    static bool needs_no_space(char32_t letter) noexcept {
      return (letter >= 0xe00 && letter <= 0xeff) || (letter >= 0x3000 && letter <= 0x9fff);
    }

    /// Letters and digits, roughly, of scripts that put spaces between words.
    static bool continues_word(Utf8Character character) noexcept {
      const char32_t code = character.code_point;
      if (character.status != Utf8Character::Status::valid) return false;
      if (code < 0x80) return (code >= '0' && code <= '9') || ((code | 0x20U) >= 'a' && (code | 0x20U) <= 'z');
      return code >= 0xc0 && (code < 0x2000 || code > 0x206f) && code < 0xff00 && !needs_no_space(code);
    }

    /// Returns whether any pieces spell the whole text.
    bool add_path(const std::string& text, Ending ending) {
      std::vector<Place> path{root};
      for (size_t end = 1; end <= text.size(); ++end) {
        const auto [child, is_new] = children_.emplace(std::pair(path.back(), text[end - 1]), nodes.size());
        if (is_new) add_node(std::string_view(text).substr(0, end), path);
        path.push_back(child->second);
      }
      Node& last = nodes[path.back()];
      if (last.pieces == 0) return false;
      if (ending <= last.ending) return true;
      last.ending = ending;
      for (const Place place : path) nodes[place].phrases += ending == Ending::as_given ? 1 : 0;
      return true;
    }

    /// `path` has the node of each shorter beginning of the text.
    void add_node(std::string_view text, std::span<const Place> path) {
      Node node{.parent = path.back(), .letters = character_count(text) - (text[0] == ' ' ? 1 : 0)};
      for (size_t begin = text.size() - std::min(text.size(), longest_piece_); begin < text.size(); ++begin) {
        Node& from = nodes[path[begin]];
        if (begin != 0 && from.pieces == 0) continue;
        for (auto [piece, end] = ids_.equal_range(std::string(text.substr(begin))); piece != end; ++piece) {
          from.arcs.push_back({piece->second, static_cast<Place>(nodes.size())});
          if (node.pieces == 0 || from.pieces < node.pieces) node.pieces = from.pieces + 1;
        }
      }
      nodes.push_back(std::move(node));
    }

    size_t longest_piece_ = 0;
    std::unordered_multimap<std::string, std::uint32_t> ids_;
    std::map<std::pair<Place, char>, Place> children_;
  };

  Phrases(Builder&& built, float boost) : nodes_(std::move(built.nodes)), follows_word_(std::move(built.follows_word)) {
    const auto listed = static_cast<float>(nodes_[root].phrases);
    // Children come after their parents.
    for (size_t place = nodes_.size() - 1; place != root; --place) {
      Node& node = nodes_[place];
      node.worth = boost * worth_of(node, listed);
      // No beginning can hope for more than its best phrase, and no rival sets out for another case.
      if (node.ending == Ending::as_given) node.hope = std::max(node.hope, node.worth);
      nodes_[node.parent].hope = std::max(nodes_[node.parent].hope, node.hope);
      if (node.phrases != 0 && node.ending != Ending::as_given) {
        node.hope = std::min(node.hope, boost * hope_of(node, listed));
      }
    }
    for (const Node& node : nodes_) {
      for (const Arc& arc : node.arcs) ids_end_ = std::max<size_t>(ids_end_, arc.id + 1);
    }
  }

  // The numbers of these two were fitted to benchmarks/phrase_sets/tuning.txt, with Parakeet TDT and Parakeet CTC.

  /// A long phrase is seldom met by chance, and one of many pieces is rare, so that the model underrates it. A longer
  /// list gives chance more tries. Another case earns nearly as much, so that "Apple" leaves "apple" alone.
  static float worth_of(const Node& node, float listed) noexcept {
    if (node.ending == Ending::none) return 0;
    const auto letters = static_cast<float>(std::min<size_t>(node.letters, 12));
    const auto pieces = static_cast<float>(std::min<size_t>(node.pieces, 6));
    const float worth = std::max(11.5F + letters + 2.5F * (pieces - std::log(listed)), 1.F);
    return node.ending == Ending::as_given ? worth : 0.8F * worth;
  }

  /// It grows with the letters that agree, and with the share of the list that begins so.
  static float hope_of(const Node& node, float listed) noexcept {
    return 7 + 2.5F * static_cast<float>(node.letters) + std::log(static_cast<float>(node.phrases) / listed);
  }

  std::vector<Node> nodes_;
  std::vector<bool> follows_word_;
  size_t ids_end_ = 0;
};

}  // namespace ingot::inline INGOT_ABI
