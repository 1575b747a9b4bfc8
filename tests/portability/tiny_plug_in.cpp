#include "check.hpp"
#include "tiny_model.hpp"

int check_models(const char* /*mode*/, const char* /*folder*/) {
  // A table or a function of another release would put this field elsewhere.
  const ingot::Descriptor* const volatile tensors = tiny.tensors.data();
  const bool works = tensors[1].offset == 6 * sizeof(float) && tiny_model_works();
  std::printf("tiny           ingot %s %s\n", INGOT_VERSION, works ? "works" : "FAILED");
  return works ? 0 : 1;
}
