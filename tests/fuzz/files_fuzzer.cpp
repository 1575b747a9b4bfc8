// Gives each input to every reader, so a seed is a plain file, and a finding can be handed to `ingot import` as it is.

#include <fstream>
#include <random>

#include <ingot/import/import.hpp>
#include <ingot/import/inspect.hpp>
#include <ingot/models/fastconformer_options.hpp>
#include <ingot/text/detokenizer.hpp>
#include <ingot/text/pieces.hpp>

#include "../../examples/classify/read_image.hpp"

namespace ingot::import {
namespace {

void write_file(const Path& path, std::string_view bytes) { std::ofstream(path, std::ios::binary) << bytes; }

/// Two folders for the input: `bare`, and `full`, with the side files that the seeds name.
class Folders {
 public:
  Folders() {
    std::filesystem::create_directories(root_ / "bare");
    std::filesystem::create_directories(root_ / "full/weights");
    const auto copy = [&](const char* sample, const char* name) {
      std::filesystem::copy_file(Path(SAMPLES) / sample, root_ / "full" / name);
    };
    copy("exports/from_onnx.bin", "model.bin");
    copy("files/outside.data", "outside.data");
    copy("files/inside.onnx", "encoder.onnx");
    copy("files/awkward.safetensors", "shard");
    write_file(root_ / "full/model.weights", join(wg_weights_header, std::string(1024, '<')));
    std::string blob =
        join(std::string(64, '\0'), field_bytes<std::uint32_t>(0xDEADBEEF), field_bytes<std::uint32_t>(2),
             field_bytes<std::uint64_t>(8), field_bytes<std::uint64_t>(128));
    blob.resize(256);
    write_file(root_ / "full/weights/weight.bin", blob);
  }
  Folders(const Folders&) = delete;
  Folders& operator=(const Folders&) = delete;
  ~Folders() { std::filesystem::remove_all(root_); }

  [[nodiscard]] Path model_in(const char* folder) const { return root_ / folder / "model"; }

 private:
  Path root_ = std::filesystem::temp_directory_path() / join("ingot-fuzz-", std::random_device()());
};

/// A broadcast may rightly be large, and reading it would only be slow.
bool is_small(const LazyTensor& tensor) { return tensor.shape.size() <= size_t{1} << 16; }

/// All that `ingot inspect` and `ingot import` do, short of writing. The bytes are on the heap, where ASan guards them.
void import_checkpoint(const Blob& bytes) {
  static const Folders folders;
  Result<Checkpoint> checkpoint = detail::read_by_content({folders.model_in("full"), bytes});
  if (!checkpoint || bytes.size() % 5 == 0) checkpoint = detail::read_by_content({folders.model_in("bare"), bytes});
  if (!checkpoint || checkpoint->tensors().empty()) return;
  inspect_as_text(*checkpoint);
  for (const NamedTensor& each : checkpoint->tensors()) {
    if (is_small(each.tensor)) sum_of(each.tensor);
  }
  Options options;
  if (bytes.size() % 3 == 0) options.precision = Precision::int8;
  if (decoder_family.recognizes(*checkpoint)) options.flags["--heads"] = "1";
  const Result<Plan> plan = make_plan(*checkpoint, options);
  if (!plan) return;
  header_text(*plan, "table");
  if (!plan->has_data()) return;
  for (const PlannedTensor& tensor : plan->tensors) {
    if (is_small(tensor.values)) std::ignore = detail::stored_bytes(tensor, plan->original);
  }
}

void use_tokenizer(const Weights& weights) {
  const Tokenizer tokenizer(weights);
  if (!weights.status()) return;
  const auto tokens = tokenizer.encode("abab it's 12\n\n <|end|> caf\xC3\xA9");
  if (tokens) Detokenizer(tokenizer).decode(*tokens);
}

void use_speech_assets(const Weights& weights) {
  const StringList list = weights.strings(Tokenizer::pieces_asset);
  const Pieces pieces(list);
  Pieces::State state;
  std::string text;
  for (size_t id = 0; id <= list.size(); ++id) text += join(pieces.text(id, state), pieces.language(id));
  const auto habits = fastconformer::habits_of(weights, {.left_context = 56, .largest_chunk = 14});
  std::ignore = fastconformer::chunk_of(fastconformer::frame_duration, habits);
  std::ignore = fastconformer::prompt_of("en", weights.strings("languages"), habits);
}

/// What `load` does for a program that was built for this file's own table.
void load_weights(Bytes bytes) {
  const Result<Directory> directory = parse_directory(ingot_data(bytes));
  if (!directory) return;
  const Result<WeightFile> file = WeightFile::open(bytes, directory->table());
  if (!file) return;
  for (const Descriptor& tensor : file->directory.tensors) {
    Values values(tensor.shape.size());
    unpack(tensor, file->data.data() + tensor.offset, values);
  }
  const Weights weights(*file);
  weights.prefault();
  use_tokenizer(weights);
  use_speech_assets(weights);
}

/// A `.ingot` file gets a matching checksum, or no change to it would get further.
Blob resealed(Bytes bytes) {
  std::vector<std::byte> copy(bytes.begin(), bytes.end());
  if (!ingot_data(bytes).empty()) {
    Checksum checksum;
    checksum.add(bytes.first(bytes.size() - Checksum::size));
    const std::uint64_t value = checksum.value();
    std::memcpy(&copy[copy.size() - sizeof value], &value, sizeof value);
  }
  return Blob::holding(std::move(copy));
}

Checkpoint with_files(std::initializer_list<const char*> names, const Blob& bytes) {
  Checkpoint checkpoint("safetensors");
  for (const char* name : names) checkpoint.files[name] = bytes;
  return checkpoint;
}

void read_tokenizer(const Checkpoint& checkpoint) {
  constexpr size_t vocabulary = 300;
  const Result<bpe::Description> description = bpe::read_description(checkpoint);
  if (!description || !description->vocabulary.is_object() || !bpe::pieces_of(*description, vocabulary)) return;
  std::ignore = bpe::byte_tokens_of(*description);
  std::ignore = bpe::merges_of(*description);
}

void read_configurations(const Blob& bytes) {
  const Checkpoint hub = with_files(
      {"config.json", "preprocessor_config.json", "model_config.json", "tokenizer.json", "tokenizer_config.json"},
      bytes);
  Plan plan;
  for (const auto naming : {mobilenet::Naming::timm, mobilenet::Naming::transformers}) {
    std::ignore = mobilenet::plan_settings(hub, naming, {}, plan);
  }
  std::ignore = conformer::recipe_of_transformers(hub, bytes.size() % 2 == 0);
  std::ignore = conformer::recipe_of_nemo(hub);
  std::ignore = find_pieces(hub, 3);
  read_tokenizer(hub);

  Checkpoint older = with_files({"tokenizer_config.json", "special_tokens_map.json"}, bytes);
  older.files["vocab.json"] = Blob::holding(std::string(R"({"a": 0, "b": 1, "ab": 2})"));
  older.files["merges.txt"] = Blob::holding(std::string("a b"));
  read_tokenizer(older);
  read_tokenizer(with_files({"vocab.json", "merges.txt"}, bytes));
}

void read_side_files(const Blob& bytes) {
  std::ignore = parse_labels(bytes.text());
  std::ignore = find_pieces(with_files({"tokenizer.model"}, bytes), 3);
  bpe::Description description;
  std::ignore = bpe::read_merges_txt(bytes.text(), description);
  if (parse_json(bytes.text())) {
    read_configurations(bytes);
  } else if (const Result<Json> yaml = detail::parse_yaml(bytes.text())) {
    std::ignore = conformer::recipe_of_nemo(with_files({"model_config.json"}, Blob::holding(dump(*yaml))));
  }
}

/// A seed with every kind of asset, and settings that `load` does not compare.
Result<> write_assets_seed(const Path& path) {
  Plan plan{"generic"};
  plan.add_packed("weight", derive({2, 16}, [] { return Values(32, 1); }), Precision::int8);
  fastconformer::Habits habits;
  fastconformer::Habits::for_each(habits, fastconformer::Config{},
                                  [&](std::string_view name, auto&, std::uint64_t) { plan.set({name, 0, false}); });
  plan.add_strings("pieces", Labels{"a", "b", "ab", "<|end|>", "<0xC3>", "<en-US>", "\xE2\x96\x81x"});
  plan.add_strings("languages", Labels{"en en-US", "de"});
  plan.add_strings("labels", Labels{"cat", "dog"});
  std::vector<TokenId> byte_tokens(Tokenizer::byte_values);
  byte_tokens['b'] = 1;
  plan.assets["byte_tokens"] = Blob::holding(byte_tokens);
  plan.assets["special_tokens"] = Blob::holding(std::vector<TokenId>{3});
  plan.assets["merges"] = Blob::holding(std::vector<Merge>{{0, 1, 0, 2}, {2, 2, 1, 4}});
  plan.assets["character_runs"] = Blob::holding(std::vector<CharacterRun>{{0, 3}, {'!', 0}, {'0', 2}, {'A', 1}});
  AtomicFile file(path);
  INGOT_CHECK(write_ingot(plan, file));
  return file.commit();
}

void read_as_everything(Bytes input) {
  constexpr size_t largest_side_file = 2048;  // Their libraries are slow, and more text finds nothing more.
  const Blob bytes = resealed(input);
  import_checkpoint(bytes);
  load_weights(input);
  if (bytes.text().starts_with("P6")) std::ignore = decode_image(bytes.text());  // Libraries read the other pictures.
  if (input.size() <= largest_side_file) read_side_files(bytes);
}

/// Gives one decimal number a value at the edge of some range, which changes to bytes seldom do.
void change_a_number(std::string& text, std::minstd_rand& random) {
  constexpr std::string_view digits = "0123456789";
  constexpr std::array edges{"0",
                             "1",
                             "2",
                             "3",
                             "16",
                             "-1",
                             "65536",
                             "4294967296",
                             "17179869184",
                             "9223372036854775808",
                             "18446744073709551615",
                             "1e300",
                             "1, 1",
                             ""};
  const size_t begin = text.find_first_of(digits, random() % (text.size() + 1));
  if (begin == std::string::npos) return;
  text.replace(begin, text.find_first_not_of(digits, begin) - begin, edges[random() % edges.size()]);
}

}  // namespace
}  // namespace ingot::import

// NOLINTBEGIN(readability-identifier-naming): libFuzzer's names
extern "C" int LLVMFuzzerInitialize(int* /*argc*/, char*** /*argv*/) {
  if (std::filesystem::exists("corpus") && !ingot::import::write_assets_seed("corpus/assets.ingot")) std::abort();
  return 0;
}

extern "C" size_t LLVMFuzzerMutate(std::uint8_t* data, size_t size, size_t max_size);

extern "C" size_t LLVMFuzzerCustomMutator(std::uint8_t* data, size_t size, size_t max_size, unsigned seed) {
  std::minstd_rand random(seed);
  if (random() % 3 != 0) return LLVMFuzzerMutate(data, size, max_size);
  std::string text(data, data + size);
  ingot::import::change_a_number(text, random);
  return text.copy(reinterpret_cast<char*>(data), max_size);
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, size_t size) {
  if (size != 0) ingot::import::read_as_everything(std::as_bytes(std::span(data, size)));
  return 0;
}
// NOLINTEND(readability-identifier-naming)
