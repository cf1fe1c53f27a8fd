// Runs SPIR-V on the first Vulkan device: a compute shader, or a vertex and a fragment shader that draw one triangle.
// Standard input holds jobs, as 32-bit words. A list is its length and then its items.
//   stages      a list of (module, entry point's name), each a list of words
//   constants   a list of (id, bits)
//   extent      x, y and z: the workgroups, or the size of the target
//   bindings    a list of (set, binding, descriptor type), all of them buffers
//   runs        a list of (push constants, each binding's contents), each a list of words
// After each run, the contents of each binding go to standard output, and then any pixels, as RGBA floats.
#include <stdio.h>
#include <stdlib.h>
#include <vulkan/vulkan.h>

#define MAX_SETS 4
#define MAX_BINDINGS 16
#define MAX_CONSTANTS 64
#define BUFFER_WORDS 65536
#define PUSH_WORDS 32
#define FORMAT VK_FORMAT_R32G32B32A32_SFLOAT
#define MUST(call) if ((call) != VK_SUCCESS) { fprintf(stderr, "failed: %s\n", #call); exit(1); }
#define INFO(type, TYPE, ...) (&(type){VK_STRUCTURE_TYPE_##TYPE, __VA_ARGS__})

typedef struct { VkBuffer handle; uint32_t *words; } Buffer;
typedef struct { uint32_t set, binding, type; } Binding;

typedef struct {
  uint32_t stageCount, bindingCount;
  VkPipelineShaderStageCreateInfo stages[2];
  char names[2][256];
  VkSpecializationInfo constants;
  VkSpecializationMapEntry entries[MAX_CONSTANTS];
  uint32_t values[MAX_CONSTANTS];
  VkExtent3D extent;
  Binding bindings[MAX_BINDINGS];
  VkDescriptorSetLayout setLayouts[MAX_SETS];
  VkDescriptorSet sets[MAX_SETS];
  VkPipelineLayout layout;
  VkPipeline pipeline;
  VkImage target;
  VkDeviceMemory targetMemory;
  VkImageView view;
} Job;

static VkPhysicalDevice physical;
static VkDevice device;
static VkQueue queue;
static VkCommandBuffer commands;
static VkDescriptorPool descriptors;
static Buffer buffers[MAX_BINDINGS], pixels;

static uint32_t word(void) {
  uint32_t value;
  if (fread(&value, 4, 1, stdin) != 1) exit(0);
  return value;
}

static uint32_t lengthUpTo(uint32_t most) {
  uint32_t length = word();
  if (length > most) MUST(VK_ERROR_TOO_MANY_OBJECTS);
  return length;
}

static uint32_t readList(void *words, uint32_t most) {
  uint32_t length = lengthUpTo(most);
  if (fread(words, 4, length, stdin) != length) MUST(VK_INCOMPLETE);
  return length;
}

static VkDeviceMemory allocate(VkMemoryRequirements needs, VkMemoryPropertyFlags wanted) {
  VkPhysicalDeviceMemoryProperties memory;
  vkGetPhysicalDeviceMemoryProperties(physical, &memory);
  uint32_t type = 0;
  while (!(needs.memoryTypeBits >> type & 1) || (memory.memoryTypes[type].propertyFlags & wanted) != wanted) type++;
  VkDeviceMemory backing;
  MUST(vkAllocateMemory(device, INFO(VkMemoryAllocateInfo, MEMORY_ALLOCATE_INFO, NULL, needs.size, type), NULL, &backing));
  return backing;
}

static void ensureBuffer(Buffer *buffer) {
  if (buffer->words) return;
  VkBufferUsageFlags usage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT;
  MUST(vkCreateBuffer(device, INFO(VkBufferCreateInfo, BUFFER_CREATE_INFO, .size = 4 * BUFFER_WORDS, .usage = usage), NULL, &buffer->handle));
  VkMemoryRequirements needs;
  vkGetBufferMemoryRequirements(device, buffer->handle, &needs);
  VkDeviceMemory backing = allocate(needs, VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT);
  MUST(vkBindBufferMemory(device, buffer->handle, backing, 0));
  MUST(vkMapMemory(device, backing, 0, VK_WHOLE_SIZE, 0, (void **)&buffer->words));
}

/** The device has every feature that the driver offers. */
static void openDevice(void) {
  VkApplicationInfo application = {VK_STRUCTURE_TYPE_APPLICATION_INFO, .apiVersion = VK_API_VERSION_1_3};
  VkInstance instance;
  MUST(vkCreateInstance(INFO(VkInstanceCreateInfo, INSTANCE_CREATE_INFO, .pApplicationInfo = &application), NULL, &instance));
  uint32_t count = 1;
  if (vkEnumeratePhysicalDevices(instance, &count, &physical) < 0 || count == 0) MUST(VK_ERROR_INITIALIZATION_FAILED);
  VkPhysicalDeviceVulkan13Features of13 = {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES};
  VkPhysicalDeviceVulkan12Features of12 = {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES, &of13};
  VkPhysicalDeviceVulkan11Features of11 = {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_FEATURES, &of12};
  VkPhysicalDeviceFeatures2 features = {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2, &of11};
  vkGetPhysicalDeviceFeatures2(physical, &features);
  VkDeviceQueueCreateInfo queues = {VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO, NULL, 0, 0, 1, &(float){1}};
  MUST(vkCreateDevice(physical, INFO(VkDeviceCreateInfo, DEVICE_CREATE_INFO, &features, 0, 1, &queues), NULL, &device));
  vkGetDeviceQueue(device, 0, 0, &queue);
  VkCommandPool pool;
  MUST(vkCreateCommandPool(device, INFO(VkCommandPoolCreateInfo, COMMAND_POOL_CREATE_INFO, NULL, VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT), NULL, &pool));
  MUST(vkAllocateCommandBuffers(device, INFO(VkCommandBufferAllocateInfo, COMMAND_BUFFER_ALLOCATE_INFO, NULL, pool, 0, 1), &commands));
  VkDescriptorPoolSize sizes[] = {{VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, MAX_BINDINGS}, {VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, MAX_BINDINGS}};
  MUST(vkCreateDescriptorPool(device, INFO(VkDescriptorPoolCreateInfo, DESCRIPTOR_POOL_CREATE_INFO, NULL, 0, MAX_SETS, 2, sizes), NULL, &descriptors));
}

static void readStages(Job *job) {
  job->stageCount = lengthUpTo(2);
  for (uint32_t i = 0; i < job->stageCount; i++) {
    uint32_t length = word(), *code = malloc(4 * (size_t)length);
    if (fread(code, 4, length, stdin) != length) MUST(VK_INCOMPLETE);
    VkShaderModule module;
    MUST(vkCreateShaderModule(device, INFO(VkShaderModuleCreateInfo, SHADER_MODULE_CREATE_INFO, NULL, 0, 4 * (size_t)length, code), NULL, &module));
    free(code);
    readList(job->names[i], sizeof job->names[i] / 4 - 1);
    VkShaderStageFlagBits stage = job->stageCount == 1 ? VK_SHADER_STAGE_COMPUTE_BIT : i ? VK_SHADER_STAGE_FRAGMENT_BIT : VK_SHADER_STAGE_VERTEX_BIT;
    job->stages[i] = *INFO(VkPipelineShaderStageCreateInfo, PIPELINE_SHADER_STAGE_CREATE_INFO, NULL, 0, stage, module, job->names[i], &job->constants);
  }
  uint32_t count = lengthUpTo(MAX_CONSTANTS);
  for (uint32_t i = 0; i < count; i++) {
    job->entries[i] = (VkSpecializationMapEntry){word(), 4 * i, 4};
    job->values[i] = word();
  }
  job->constants = (VkSpecializationInfo){count, job->entries, 4 * count, job->values};
  if (fread(&job->extent, 4, 3, stdin) != 3) MUST(VK_INCOMPLETE);
}

static void readLayout(Job *job) {
  job->bindingCount = lengthUpTo(MAX_BINDINGS);
  if (fread(job->bindings, sizeof(Binding), job->bindingCount, stdin) != job->bindingCount) MUST(VK_INCOMPLETE);
  for (uint32_t set = 0; set < MAX_SETS; set++) {
    VkDescriptorSetLayoutBinding entries[MAX_BINDINGS];
    uint32_t count = 0;
    for (Binding *b = job->bindings; b < job->bindings + job->bindingCount; b++) {
      if (b->set >= MAX_SETS) MUST(VK_ERROR_TOO_MANY_OBJECTS);
      if (b->set == set) entries[count++] = (VkDescriptorSetLayoutBinding){b->binding, b->type, 1, VK_SHADER_STAGE_ALL};
    }
    MUST(vkCreateDescriptorSetLayout(device, INFO(VkDescriptorSetLayoutCreateInfo, DESCRIPTOR_SET_LAYOUT_CREATE_INFO, NULL, 0, count, entries), NULL, &job->setLayouts[set]));
  }
  VkPushConstantRange push = {VK_SHADER_STAGE_ALL, 0, 4 * PUSH_WORDS};
  MUST(vkCreatePipelineLayout(device, INFO(VkPipelineLayoutCreateInfo, PIPELINE_LAYOUT_CREATE_INFO, NULL, 0, MAX_SETS, job->setLayouts, 1, &push), NULL, &job->layout));
  MUST(vkAllocateDescriptorSets(device, INFO(VkDescriptorSetAllocateInfo, DESCRIPTOR_SET_ALLOCATE_INFO, NULL, descriptors, MAX_SETS, job->setLayouts), job->sets));
}

static const VkImageSubresourceRange WHOLE_IMAGE = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1};

static VkRect2D areaOf(const Job *job) { return (VkRect2D){{0, 0}, {job->extent.width, job->extent.height}}; }

static void makeTarget(Job *job) {
  if (4 * job->extent.width * job->extent.height > BUFFER_WORDS) MUST(VK_ERROR_OUT_OF_DEVICE_MEMORY);
  VkImageUsageFlags usage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT;
  MUST(vkCreateImage(device, INFO(VkImageCreateInfo, IMAGE_CREATE_INFO, NULL, 0, VK_IMAGE_TYPE_2D, FORMAT, job->extent, 1, 1, 1, .usage = usage), NULL, &job->target));
  VkMemoryRequirements needs;
  vkGetImageMemoryRequirements(device, job->target, &needs);
  job->targetMemory = allocate(needs, 0);
  MUST(vkBindImageMemory(device, job->target, job->targetMemory, 0));
  MUST(vkCreateImageView(device, INFO(VkImageViewCreateInfo, IMAGE_VIEW_CREATE_INFO, NULL, 0, job->target, VK_IMAGE_VIEW_TYPE_2D, FORMAT, .subresourceRange = WHOLE_IMAGE), NULL, &job->view));
  ensureBuffer(&pixels);
}

static void makePipeline(Job *job) {
  if (job->stageCount == 1) {
    MUST(vkCreateComputePipelines(device, VK_NULL_HANDLE, 1, INFO(VkComputePipelineCreateInfo, COMPUTE_PIPELINE_CREATE_INFO, NULL, 0, job->stages[0], job->layout), NULL, &job->pipeline));
    return;
  }
  makeTarget(job);
  VkViewport viewport = {0, 0, job->extent.width, job->extent.height, 0, 1};
  VkRect2D scissor = areaOf(job);
  VkPipelineColorBlendAttachmentState blend = {.colorWriteMask = 15};
  VkGraphicsPipelineCreateInfo info = {
    VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
    INFO(VkPipelineRenderingCreateInfo, PIPELINE_RENDERING_CREATE_INFO, NULL, 0, 1, &(VkFormat){FORMAT}),
    .stageCount = 2,
    .pStages = job->stages,
    .pVertexInputState = INFO(VkPipelineVertexInputStateCreateInfo, PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO),
    .pInputAssemblyState = INFO(VkPipelineInputAssemblyStateCreateInfo, PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO, .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST),
    .pViewportState = INFO(VkPipelineViewportStateCreateInfo, PIPELINE_VIEWPORT_STATE_CREATE_INFO, NULL, 0, 1, &viewport, 1, &scissor),
    .pRasterizationState = INFO(VkPipelineRasterizationStateCreateInfo, PIPELINE_RASTERIZATION_STATE_CREATE_INFO, .lineWidth = 1),
    .pMultisampleState = INFO(VkPipelineMultisampleStateCreateInfo, PIPELINE_MULTISAMPLE_STATE_CREATE_INFO, .rasterizationSamples = 1),
    .pColorBlendState = INFO(VkPipelineColorBlendStateCreateInfo, PIPELINE_COLOR_BLEND_STATE_CREATE_INFO, .attachmentCount = 1, .pAttachments = &blend),
    .layout = job->layout,
  };
  MUST(vkCreateGraphicsPipelines(device, VK_NULL_HANDLE, 1, &info, NULL, &job->pipeline));
}

/** Waits for all that came before, and puts any target in the general layout. */
static void barrier(const Job *job, VkImageLayout from) {
  VkAccessFlags all = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT;
  VkMemoryBarrier memory = {VK_STRUCTURE_TYPE_MEMORY_BARRIER, NULL, all, all | VK_ACCESS_HOST_READ_BIT};
  VkImageMemoryBarrier image = {VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER, NULL, all, all, from, VK_IMAGE_LAYOUT_GENERAL, 0, 0, job->target, WHOLE_IMAGE};
  VkPipelineStageFlags stages = VK_PIPELINE_STAGE_ALL_COMMANDS_BIT;
  vkCmdPipelineBarrier(commands, stages, stages | VK_PIPELINE_STAGE_HOST_BIT, 0, 1, &memory, 0, NULL, job->target != VK_NULL_HANDLE, &image);
}

static void draw(const Job *job) {
  barrier(job, VK_IMAGE_LAYOUT_UNDEFINED);
  VkRenderingAttachmentInfo colour = {VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO, NULL, job->view, VK_IMAGE_LAYOUT_GENERAL, .loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR};
  vkCmdBeginRendering(commands, INFO(VkRenderingInfo, RENDERING_INFO, NULL, 0, areaOf(job), 1, 0, 1, &colour));
  vkCmdDraw(commands, 3, 1, 0, 0);
  vkCmdEndRendering(commands);
  barrier(job, VK_IMAGE_LAYOUT_GENERAL);
  VkBufferImageCopy region = {.imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1}, .imageExtent = job->extent};
  vkCmdCopyImageToBuffer(commands, job->target, VK_IMAGE_LAYOUT_GENERAL, pixels.handle, 1, &region);
}

static void run(const Job *job) {
  uint32_t push[PUSH_WORDS] = {0}, lengths[MAX_BINDINGS];
  readList(push, PUSH_WORDS);
  for (uint32_t i = 0; i < job->bindingCount; i++) {
    Binding b = job->bindings[i];
    ensureBuffer(&buffers[i]);
    lengths[i] = readList(buffers[i].words, BUFFER_WORDS);
    VkDescriptorBufferInfo range = {buffers[i].handle, 0, 4 * lengths[i]};
    vkUpdateDescriptorSets(device, 1, INFO(VkWriteDescriptorSet, WRITE_DESCRIPTOR_SET, NULL, job->sets[b.set], b.binding, 0, 1, b.type, .pBufferInfo = &range), 0, NULL);
  }
  VkPipelineBindPoint point = job->target ? VK_PIPELINE_BIND_POINT_GRAPHICS : VK_PIPELINE_BIND_POINT_COMPUTE;
  MUST(vkBeginCommandBuffer(commands, INFO(VkCommandBufferBeginInfo, COMMAND_BUFFER_BEGIN_INFO)));
  vkCmdBindPipeline(commands, point, job->pipeline);
  vkCmdBindDescriptorSets(commands, point, job->layout, 0, MAX_SETS, job->sets, 0, NULL);
  vkCmdPushConstants(commands, job->layout, VK_SHADER_STAGE_ALL, 0, sizeof push, push);
  if (job->target) draw(job);
  else vkCmdDispatch(commands, job->extent.width, job->extent.height, job->extent.depth);
  barrier(job, VK_IMAGE_LAYOUT_GENERAL);
  MUST(vkEndCommandBuffer(commands));
  MUST(vkQueueSubmit(queue, 1, INFO(VkSubmitInfo, SUBMIT_INFO, .commandBufferCount = 1, .pCommandBuffers = &commands), VK_NULL_HANDLE));
  MUST(vkQueueWaitIdle(queue));
  for (uint32_t i = 0; i < job->bindingCount; i++) fwrite(buffers[i].words, 4, lengths[i], stdout);
  if (job->target) fwrite(pixels.words, 16, job->extent.width * job->extent.height, stdout);
  fflush(stdout);
}

static void release(Job *job) {
  vkDestroyPipeline(device, job->pipeline, NULL);
  vkDestroyPipelineLayout(device, job->layout, NULL);
  MUST(vkResetDescriptorPool(device, descriptors, 0));
  for (uint32_t set = 0; set < MAX_SETS; set++) vkDestroyDescriptorSetLayout(device, job->setLayouts[set], NULL);
  for (uint32_t i = 0; i < job->stageCount; i++) vkDestroyShaderModule(device, job->stages[i].module, NULL);
  vkDestroyImageView(device, job->view, NULL);
  vkDestroyImage(device, job->target, NULL);
  vkFreeMemory(device, job->targetMemory, NULL);
}

int main(void) {
  openDevice();
  for (;;) {
    Job job = {0};
    readStages(&job);
    readLayout(&job);
    makePipeline(&job);
    for (uint32_t runs = word(); runs > 0; runs--) run(&job);
    release(&job);
  }
}
