load_from:
  - python_module:
      module_name: tennis_assets.definitions
      location_name: tennis_assets.definitions
