#include <fmt/core.h>
#include <heartloop/core/error.h>
#include <heartloop/formats/file.h>
#include <heartloop/formats/output_file.h>
#include <heartloop/formats/picture_file.h>

#include "formats/decoders.h"

namespace heartloop {

Framebuffer decodePicture(std::string_view bytes, Framebuffer spare) {
  if (bytes.starts_with("\x89PNG")) return decodePng(bytes, std::move(spare));
  if (bytes.starts_with("\xff\xd8")) return decodeJpeg(bytes, std::move(spare));
  throw Error(bytes.empty() ? "it is empty" : "it is not a PNG or JPEG picture");
}

Framebuffer loadPicture(const std::filesystem::path& file, Framebuffer spare) {
  const std::string bytes = readFile(file, maxPictureFileBytes);
  try {
    return decodePicture(bytes, std::move(spare));
  } catch (const Error& error) {
    throw Error(fmt::format("cannot read {}: {}", file.string(), error.what()));
  }
}

void savePng(const Framebuffer& picture, const std::filesystem::path& file) {
  OutputFile output(file);
  output.write(encodePng(picture));
  output.commit();
}

}  // namespace heartloop
