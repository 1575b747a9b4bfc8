#pragma once

#include <chrono>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include <ingot/models/fastconformer.hpp>

namespace ingot::inline INGOT_ABI {

/// A `Stream` of speech that gives live text with any `FastConformer`. What a receiver gets is final. An offline model
/// holds up to 16 s back, so this also keeps a `draft` of those, and makes it final at each `pause` of the options.
/// It takes all its memory when it is made.
template <class Model>
class Dictation {
 public:
  /// The draft is revised after each `interval` of audio, and at most once a push, so a slow machine makes fewer.
  /// With an interval of 0, or a streaming model, there is none.
  explicit Dictation(const Model& model, const SpeechOptions& options = {},
                     std::chrono::milliseconds interval = std::chrono::milliseconds(500))
      : stream_(model, options), interval_(static_cast<size_t>(interval.count()) * Model::sample_rate / 1000) {
    if (Model::config.streaming() || interval.count() <= 0) return;
    saved_.emplace(stream_.state());
    draft_.resize(most_draft_bytes);
  }
  explicit Dictation(const Model&&, const SpeechOptions& = {}, std::chrono::milliseconds = {}) = delete;

  template <class Receiver>
  void push(std::span<const float> samples, Receiver&& receive) {
    undrafted_ += samples.size();
    stream_.push(samples, [&](const Recognition& recognition) {
      if (!recognition.hidden.empty()) undrafted_ = interval_;  // Some of the draft has become final.
      detail::deliver(recognition, receive);
    });
    if (saved_ && undrafted_ >= interval_) revise();
  }

  template <class Receiver>
  void finish(Receiver&& receive) {
    stream_.finish(receive);
    undrafted_ = draft_size_ = 0;
  }

  void reset() noexcept {
    stream_.reset();
    undrafted_ = draft_size_ = 0;
  }

  /// The text that seems to follow all final tokens. The next push may change any of it.
  [[nodiscard]] std::string_view draft() const noexcept { return {draft_.data(), draft_size_}; }

 private:
  static constexpr size_t most_draft_bytes = 8192;

  /// Hears what the stream would if it ended here, and then puts it back.
  void revise() noexcept {
    undrafted_ = draft_size_ = 0;
    std::optional<Token> end;
    *saved_ = stream_.state();
    stream_.finish([&](const Token& token) {
      if (token.ends_utterance) end = token;
      draft_size_ += token.text.copy(draft_.data() + draft_size_, draft_.size() - draft_size_);
    });
    stream_.state() = *saved_;
    if (end) stream_.state().cut_in_pause(*end);
  }

  Stream<Model> stream_;
  size_t interval_;       ///< In samples.
  size_t undrafted_ = 0;  ///< The samples since the last draft.
  std::optional<typename Model::State> saved_;
  std::string draft_;
  size_t draft_size_ = 0;
};

}  // namespace ingot::inline INGOT_ABI
