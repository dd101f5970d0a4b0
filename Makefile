# make            builds build/heartloop, and installs nothing
# make run        installs missing packages, builds, and plays the heart
# make test       the same for the tests; ARGS='-sf=*draw*' picks some
# make bench      times heartloop beside its peers; ONLY=draw picks one
#
# mk/ holds the targets for installing, checking and the manual's pictures.

VERSION := 1.0.0
BUILD ?= build
PREFIX ?= /usr/local
CXXFLAGS ?= -O2
PKG_CONFIG ?= pkg-config
ifeq ($(MAKELEVEL),0)
MAKEFLAGS += -j$(shell nproc) --no-print-directory
endif

MODULES := fmt tbb libhwy libxxhash freetype2 harfbuzz fribidi fontconfig libgif spng libdeflate libwebp lcms2 libturbojpeg tinyobjloader_double lua5.4-c++ x11 xext xpresent xrandr

# On x86, Highway compiles each kernel for AVX-512, AVX2 and SSSE3, and picks one at run time. Below SSSE3 it has no
# vectors, and the later kinds of AVX-512 (HWY_AVX3-1) only lengthen the build.
SIMD_x86_64 := -mssse3 '-DHWY_DISABLED_TARGETS=(HWY_SSE4|(HWY_AVX3-1))'
# Every 64-bit ARM has NEON. Highway's version of it asks for +crypto, though nothing here uses those instructions.
SIMD_aarch64 := -march=armv8-a+crypto -DHWY_COMPILE_ONLY_STATIC
SIMD = $(SIMD_$(firstword $(subst -, ,$(shell $(CXX) -dumpmachine))))

# Deferred, because `make run` installs the packages after this file is read.
INCLUDES = $(patsubst -I%,-isystem %,$(shell $(PKG_CONFIG) --cflags $(MODULES) cairo 2>/dev/null || $(PKG_CONFIG) --cflags $(MODULES)))
LIBRARIES = $(shell $(PKG_CONFIG) --libs $(MODULES)) -pthread
FLAGS = -std=c++20 -Wall -Wextra -fno-math-errno $(SIMD) -Iinclude -Isrc -Itests -iquote . -I$(BUILD)/generated $(INCLUDES) \
        -DHEARTLOOP_VERSION='"$(VERSION)"' $(CPPFLAGS)
LINK = $(CXX) $(CXXFLAGS) $(LDFLAGS) $^ $(LIBRARIES) $(PEERS) -o $@

APP_SOURCES := $(wildcard src/app/*.cpp)
LIBRARY_SOURCES := $(filter-out $(APP_SOURCES),$(sort $(shell find src -name '*.cpp')))
TEST_SOURCES := $(sort $(shell find tests -name '*.cpp'))
BENCH_SOURCES := $(wildcard bench/*.cpp)
ONLY ?= draw script raster trace gif window breadth growth
SCENES := $(sort $(wildcard scenes/*.lua))

# The translation units of some sources. A file that Highway includes again, or that holds main(), stays alone.
ifdef JOINED
ALONE := tests/main.cpp $(shell grep -rl --include='*.cpp' foreach_target.h src)
units = $(filter $(ALONE),$1) $(patsubst %/,$(BUILD)/joined/%.cpp,$(sort $(dir $(filter-out $(ALONE),$1))))
else
units = $1
endif
objects = $(patsubst %.cpp,$(BUILD)/objects/%.o,$(call units,$1))

.PHONY: all run test bench clean
.SUFFIXES:
.DELETE_ON_ERROR:
.PRECIOUS: $(BUILD)/objects/%.o $(BUILD)/joined/%.cpp $(BUILD)/fuzzers/%

all: $(BUILD)/heartloop

run:
	@scripts/install-packages build
	@$(MAKE) all
	@if [ -n "$$DISPLAY" ]; then $(BUILD)/heartloop; else \
	  echo "There is no display, so the heart goes to out/heart.gif."; \
	  $(BUILD)/heartloop -o out/heart.gif; fi

test:
	@scripts/install-packages build test
	@$(MAKE) all $(BUILD)/tests
	$(BUILD)/tests $(ARGS)

bench:
	@scripts/install-packages build bench
	@$(MAKE) all $(ONLY:%=$(BUILD)/bench/%)
	@for name in $(ONLY); do $(BUILD)/bench/$$name $(ARGS) || exit; done

clean:
	rm -rf $(BUILD)

$(BUILD)/libheartloop.a: $(call objects,$(LIBRARY_SOURCES))
	@rm -f $@
	@$(AR) rcs $@ $^

$(BUILD)/heartloop: $(call objects,$(APP_SOURCES)) $(BUILD)/libheartloop.a
	@$(LINK)

$(BUILD)/tests: PEERS = -lcairo -lXtst
$(BUILD)/tests: $(call objects,$(TEST_SOURCES)) $(BUILD)/libheartloop.a
	@$(LINK)

$(BUILD)/bench/draw $(BUILD)/bench/script: PEERS = -lcairo
$(BUILD)/bench/raster: PEERS = -lOSMesa
$(BUILD)/bench/window: PEERS = -lXtst
$(BUILD)/bench/window: $(call objects,tests/window/desktop.cpp)
$(BUILD)/bench/%: $(BUILD)/objects/bench/%.o $(call objects,tests/support/process.cpp) $(BUILD)/libheartloop.a
	@mkdir -p $(@D)
	@$(LINK)

# Unless told, GCC copies a struct of AVX2 vectors in halves, and the next load of each vector then stalls.
WIDE_COPIES := -mmove-max=512 -mstore-max=512
$(foreach folder,world trace raster,$(BUILD)/objects/src/$(folder)/%.o): \
  EXTRA = $(shell $(CXX) $(WIDE_COPIES) -E - </dev/null >/dev/null 2>&1 && echo $(WIDE_COPIES))

# Tests spend their time in the library, so their own code is built for a quick compile.
$(call objects,$(TEST_SOURCES)): EXTRA = -O1

# -MD, because Highway includes the kernels from a system header, and -MMD would not record them.
$(BUILD)/objects/%.o: %.cpp
	@echo "  compile $<"
	@mkdir -p $(@D)
	@$(CXX) $(FLAGS) $(CXXFLAGS) $(EXTRA) -MD -MP -c $< -o $@

$(call objects,src/text/embedded_font.cpp): fonts/InterDisplay-Black.otf

# The built-in scenes, as rows of {name, source}.
$(call objects,src/script/builtin_scenes.cpp): $(BUILD)/generated/scenes.inc
$(BUILD)/generated/scenes.inc: $(SCENES) scenes
	@mkdir -p $(@D)
	@for scene in $(SCENES); do \
	  printf '{"%s", R"scene(' "$$(basename $$scene .lua)"; cat $$scene; echo ')scene"},'; done > $@

include mk/*.mk

-include $(shell find $(BUILD)/objects -name '*.d' 2>/dev/null)
