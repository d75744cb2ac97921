"""Runs each named module on NAME_in.npz, as a model would, and saves NAME_out.npz."""

import importlib
import sys

import numpy as np
import torch
import ttnn

sys.path.insert(0, ".")
device = ttnn.open_device(device_id=0)
device.enable_program_cache()


def refused(error, call):
    try:
        call()
    except error:
        return True
    return False


for name in sys.argv[1:]:
    module = importlib.import_module(name)
    arrays = np.load(f"{name}_in.npz")
    tensors = [torch.from_numpy(arrays[key]) for key in module.INPUTS]
    params = {"scale": -0.75} if module.PARAMETERS else {}

    # A first run on other tensors, which stay allocated, shows that the program cache keeps no addresses.
    decoys = [module.to_device(key, tensor + 1, device) for key, tensor in zip(module.INPUTS, tensors)]
    kept = module.run(*decoys)

    inputs = [module.to_device(key, tensor, device) for key, tensor in zip(module.INPUTS, tensors)]
    output = ttnn.to_torch(module.run(*inputs, **params))
    np.savez(f"{name}_out.npz", **{next(iter(module.OUTPUTS)): output.float().numpy()})

    first = next(iter(module.INPUTS))
    assert refused(TypeError, lambda: module.run(*inputs[1:]))
    assert refused(TypeError, lambda: module.run(*tensors))
    assert refused(ValueError, lambda: module.run(module.to_device(first, torch.zeros(7, 32), device), *inputs[1:]))

ttnn.close_device(device)
