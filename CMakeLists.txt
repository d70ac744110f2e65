cmake_minimum_required(VERSION 3.22)
project(espalier CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

set(ESPALIER_VARIANT threads CACHE STRING "WebAssembly binary: threads, single or scalar")
set(ESPALIER_EIGEN "" CACHE PATH "The folder that holds Eigen/Core")
set(ESPALIER_SANITIZE "" CACHE STRING "Sanitizers to build with: address,undefined or thread")
option(ESPALIER_NATIVE "Build for this processor" OFF)

add_compile_options(-Wall -Wextra -Wno-psabi -Wno-sign-compare -Wno-missing-field-initializers -fno-math-errno)

if(EMSCRIPTEN)
  add_compile_options(-O3 -fwasm-exceptions)
  # A browser optimises each function once it has run a while, on a core that the engine could use,
  # and in a time that grows faster than its size. So hot loops are kept out of their callers.
  add_link_options(-O3 -fwasm-exceptions
    -sBINARYEN_EXTRA_PASSES=--one-caller-inline-max-function-size=40)
  if(NOT ESPALIER_VARIANT STREQUAL scalar)
    # Eigen vectorises only when it sees an SSE flag.
    add_compile_options(-msimd128 -msse4.2)
  endif()
  if(NOT ESPALIER_VARIANT STREQUAL single)
    add_compile_options(-pthread)
    add_link_options(-pthread)
  endif()
elseif(ESPALIER_SANITIZE)
  add_compile_options(-Og -g1 -fsanitize=${ESPALIER_SANITIZE} -fno-sanitize-recover=all)
  add_link_options(-fsanitize=${ESPALIER_SANITIZE})
elseif(ESPALIER_NATIVE)
  # GCC 12 warns of its own AVX-512 headers.
  add_compile_options(-O3 -march=native -Wno-maybe-uninitialized)
else()
  add_compile_options(-O2)
endif()

file(GLOB_RECURSE engine_sources CONFIGURE_DEPENDS wasm/*.cpp)
list(FILTER engine_sources EXCLUDE REGEX "/wasm/bindings/")
add_library(engine STATIC ${engine_sources})
target_include_directories(engine PUBLIC wasm)
target_include_directories(engine SYSTEM PUBLIC ${ESPALIER_EIGEN})
target_compile_definitions(engine PUBLIC EIGEN_DONT_PARALLELIZE EIGEN_NO_DEBUG)

if(EMSCRIPTEN)
  file(GLOB binding_sources CONFIGURE_DEPENDS wasm/bindings/*.cpp)
  # Every shared page carries the binary, so what only drives the kernels is compiled for size.
  file(GLOB drivers CONFIGURE_DEPENDS wasm/steer/*.cpp wasm/runs/*.cpp wasm/*/structure.cpp
    wasm/factors/count.cpp wasm/factors/units.cpp wasm/factors/rare.cpp
    wasm/themes/tree.cpp)
  list(FILTER drivers EXCLUDE REGEX "/infer.cpp$")
  # So is what runs often enough for a browser to optimise it, but too briefly to repay much of that.
  list(APPEND drivers wasm/eval/perplexity.cpp wasm/eval/states.cpp wasm/factors/bursts.cpp)
  set_source_files_properties(${drivers} ${binding_sources} PROPERTIES
    COMPILE_OPTIONS -Oz)
  set_source_files_properties(wasm/factors/eigen.cpp PROPERTIES
    COMPILE_OPTIONS -Os)
  add_executable(binary ${binding_sources})
  set_target_properties(binary PROPERTIES OUTPUT_NAME ${ESPALIER_VARIANT} SUFFIX .mjs)
  target_link_libraries(binary PRIVATE engine embind)
  target_link_options(binary PRIVATE
    -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web,worker,node -sFILESYSTEM=0
    -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=4GB -sSTACK_SIZE=1MB
    -sEXPORT_EXCEPTION_HANDLING_HELPERS -sINCOMING_MODULE_JS_API=wasmBinary,locateFile
    # Embind would otherwise call `new Function`, which the content security policy forbids.
    -sDYNAMIC_EXECUTION=0)
  if(NOT ESPALIER_VARIANT STREQUAL single)
    target_link_options(binary PRIVATE
      -sPTHREAD_POOL_SIZE=Module.threads-1 -Wno-pthreads-mem-growth
      --pre-js=${CMAKE_SOURCE_DIR}/wasm/bindings/workers.js)
  endif()
else()
  find_package(Threads REQUIRED)
  target_link_libraries(engine PUBLIC Threads::Threads)

  add_executable(native_bench EXCLUDE_FROM_ALL tools/bench/native.cpp)
  target_link_libraries(native_bench PRIVATE engine)

  find_package(GTest REQUIRED)
  file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS tests/wasm/*.cpp)
  add_executable(engine_tests ${test_sources})
  target_include_directories(engine_tests PRIVATE tests/wasm)
  target_link_libraries(engine_tests PRIVATE engine GTest::gtest_main)

  # The pool alone, so that ThreadSanitizer does not need a second build of the whole engine.
  add_executable(thread_tests EXCLUDE_FROM_ALL tests/wasm/core/work_test.cpp wasm/core/pool.cpp)
  target_include_directories(thread_tests PRIVATE wasm)
  target_link_libraries(thread_tests PRIVATE Threads::Threads GTest::gtest_main)
endif()
