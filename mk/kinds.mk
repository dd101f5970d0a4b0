# Every file in src/world/shapes/ and src/world/textures/ is compiled, by an #include that is written here.

$(BUILD)/generated/world/%.inc: src/world/%
	@mkdir -p $(@D)
	@printf '#include "%s"\n' $(patsubst src/%,%,$(sort $(wildcard $</*-inl.h))) > $@

$(call objects,src/world/shapes.cpp) tidy/src/world/shapes.cpp: $(BUILD)/generated/world/shapes.inc
$(call objects,src/world/textures.cpp) tidy/src/world/textures.cpp: $(BUILD)/generated/world/textures.inc
