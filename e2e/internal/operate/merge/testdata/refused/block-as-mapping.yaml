# error: :5: resource.customizations: The value must be a string
configs:
  cm:
    url: https://cd.example.com
    resource.customizations:
      Pod: {}
