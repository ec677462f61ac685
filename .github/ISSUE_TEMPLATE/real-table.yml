name: A wrong call, or a check of my box
description: Send the file that Pugeye saved, so that it can learn from a real table.
body:
  - type: markdown
    attributes:
      value: |
        To get the file, choose **Fix a call** and tick **That call was wrong**, or choose **Check my box** and tick
        **Keep the pictures and my answers**. Look at the pictures that Pugeye then shows, and choose **Save this file**.

        **Anyone can read what you post here.** Write no child's name, and never attach a backup or a match: they hold names.
  - type: textarea
    id: file
    attributes:
      label: The file
      description: Drop it here. Its name is like pugeye-dog-rush-report.zip.
    validations:
      required: true
  - type: textarea
    id: story
    attributes:
      label: What happened?
      description: What did the referee say, and what was true?
  - type: input
    id: device
    attributes:
      label: Which phone, tablet or webcam, and where did it stand?
  - type: checkboxes
    id: leave
    attributes:
      label: Before you send it
      options:
        - label: I have looked at every picture and any clip in the file, and they show no face.
          required: true
        - label: The pictures may be used to test and train Pugeye, and be published with it under its licences.
