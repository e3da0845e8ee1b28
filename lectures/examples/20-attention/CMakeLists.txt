# from_pytorch.py needs a real GPU, nvcc, and a PyTorch that can use the GPU.
set(has_gpu "import torch\nassert torch.cuda.is_available()")
add_test(NAME lectures/examples/20-attention/from_pytorch.py
         COMMAND sh -c "command -v nvcc && python3 -c \"$0\" || exit 77\npython3 \"$1\""
                 "${has_gpu}" ${CMAKE_CURRENT_SOURCE_DIR}/from_pytorch.py)
set_tests_properties(lectures/examples/20-attention/from_pytorch.py PROPERTIES SKIP_RETURN_CODE 77)
