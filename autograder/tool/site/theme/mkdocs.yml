# The site's settings. `gpulab notes` adds the menu, and stages the pages in docs/.
site_name: gpulab
site_description: A course in GPU programming
use_directory_urls: false  # A browser opens no index.html for a folder on disk.

theme:
  name: material
  custom_dir: overrides
  font: false  # They would come from the network.
  logo: assets/logo.svg
  favicon: assets/logo.svg
  features: [navigation.tabs, navigation.footer, content.code.copy]
  palette:
    - scheme: default
      media: "(prefers-color-scheme: light)"
      toggle: {icon: material/weather-night, name: Switch to the dark theme}
    - scheme: slate
      media: "(prefers-color-scheme: dark)"
      toggle: {icon: material/weather-sunny, name: Switch to the light theme}

# The theme shows a search box only with this. assets/search.js does the searching.
plugins: [search]

markdown_extensions:
  - attr_list
  - pymdownx.escapeall
  - pymdownx.highlight
  - pymdownx.superfences: {preserve_tabs: true}
  - toc: {permalink: true, toc_depth: 3}

extra:
  generator: false
extra_css: [assets/site.css]
extra_javascript: [assets/search_engine.js, assets/search.js, assets/page.js]

