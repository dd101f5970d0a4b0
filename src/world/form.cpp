#include "world/form.h"

#include "core/fingerprint.h"

namespace heartloop::world {
namespace {

struct FieldPrinter {
  std::uint64_t operator()(const auto* plain) const { return fingerprintOfValue(*plain); }
  std::uint64_t operator()(const std::optional<float>* length) const {
    return fingerprintOfValue(length->value_or(-1));
  }
  std::uint64_t operator()(const Texture* texture) const { return fingerprintOfValue(texture->mean()); }
  std::uint64_t operator()(Positive size) const { return fingerprintOfValue(*size.number); }
};

}  // namespace

std::uint64_t Field::fingerprint() const { return std::visit(FieldPrinter(), place); }

}  // namespace heartloop::world
