# error: line 5: resource.customizations must be a string
configs:
  cm:
    url: https://cd.example.com
    resource.customizations:
      Pod: {}
