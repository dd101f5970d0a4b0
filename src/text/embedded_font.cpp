#include "text/embedded_font.h"

asm(R"(
  .pushsection .rodata
  .balign 16
  .hidden heartloopFontStart, heartloopFontEnd
  .globl heartloopFontStart, heartloopFontEnd
heartloopFontStart:
  .incbin "fonts/InterDisplay-Black.otf"
heartloopFontEnd:
  .popsection
)");

extern "C" const char heartloopFontStart[], heartloopFontEnd[];

namespace heartloop {

std::string_view embeddedFont() { return {heartloopFontStart, heartloopFontEnd}; }

}  // namespace heartloop
